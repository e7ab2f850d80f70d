//! The commands of the lobby and of a network match. The host has the last word on each.

use anyhow::{Context, Result, bail, ensure};
use muster_console::Call;
use muster_mechanics::Signal;
use muster_netplay::{Audience, Change, Occupant, Request, StandIn};
use muster_runtime::Control;
use muster_seat::Role;
use muster_view::face::Slot;

use crate::{Shell, matches::number, roster::RANDOM};

pub(super) const OPEN: &str = "open";

impl Shell {
    pub(crate) fn request(&mut self, request: Request) -> Result<()> {
        self.link_mut().map(|link| link.net.request(request))
    }

    /// The index of the slot whose number is the first argument.
    fn slot_named(&mut self, call: &Call) -> Result<usize> {
        let count = self.link_mut()?.net.room().slots.len();
        let slot = number::<usize>(call, 0)?.and_then(|number| number.checked_sub(1));
        slot.filter(|&slot| slot < count).with_context(|| format!("the slots are 1 to {count}"))
    }

    pub(crate) fn sit(&mut self, call: &Call) -> Result<()> {
        let slot = if call.args[0] == "0" { None } else { Some(self.slot_named(call)?) };
        self.request(Request::Sit(slot))
    }

    pub(crate) fn change_room_slot(&mut self, call: &Call) -> Result<()> {
        let (slot, value) = (self.slot_named(call)?, call.args[2].to_lowercase());
        let amount = || Ok::<u8, anyhow::Error>(number(call, 2)?.unwrap_or_default());
        let change = match (call.args[1].to_lowercase().as_str(), value.as_str()) {
            ("control", OPEN) => Change::Occupant(Occupant::Open),
            ("control", Slot::CLOSED) => Change::Occupant(Occupant::Closed),
            ("control", level) => Change::Occupant(level.parse::<Control>()?.into()),
            ("faction", _) => Change::Faction(Some(value).filter(|id| id != RANDOM)),
            ("colour", _) => Change::Colour(amount()?),
            ("team", _) => Change::Team(amount()?),
            (field, _) => bail!("{field:?} is not one of control, faction, colour, team"),
        };
        self.request(Request::Change(slot, change))
    }

    pub(crate) fn toggle_ready(&mut self, _: &Call) -> Result<()> {
        let net = &self.link_mut()?.net;
        let ready = net.room().member(net.me()).is_some_and(|me| me.ready);
        self.request(Request::Ready(!ready))
    }

    pub(crate) fn start_match(&mut self, _: &Call) -> Result<()> {
        self.request(Request::Start)
    }

    pub(crate) fn change_map(&mut self, call: &Call) -> Result<()> {
        let map = call.rest(0);
        let seed = crate::lobby::fresh_seed() % 1_000_000;
        let players = self.link_mut()?.net.room().members.len().clamp(2, 8);
        self.request(Request::Map(if map == RANDOM {
            format!("{RANDOM}:{players}:{seed}")
        } else {
            map
        }))
    }

    pub(crate) fn kick(&mut self, call: &Call) -> Result<()> {
        let (name, room) = (call.rest(0), self.link_mut()?.net.room());
        let member = room.members.iter().find(|member| member.name == name);
        let id = member.with_context(|| format!("nobody here is called {name:?}"))?.id;
        self.request(Request::Kick(id))
    }

    pub(crate) fn accept_download(&mut self, _: &Call) -> Result<()> {
        self.link_mut().map(|link| link.net.accept_download())
    }

    pub(crate) fn say(&mut self, call: &Call) -> Result<()> {
        let audience = if call.name == "say_team" { Audience::Team } else { Audience::All };
        let heeded = self.signal(Signal::Said(call.rest(0)));
        if heeded && !self.networked() {
            return Ok(());
        }
        self.request(Request::Say(audience, call.rest(0)))
    }

    pub(crate) fn open_chat(&mut self, call: &Call) -> Result<()> {
        let whom = call.args[0].to_lowercase();
        ensure!(["all", "team", "close"].contains(&&*whom), "usage: chat all|team|close");
        // The key is bound in every match, and does nothing where nobody would read.
        let is_read = self.networked() || self.script_heeds(&Signal::Said(String::new()));
        let open = whom != "close" && is_read && self.playing();
        self.face.chatting = open.then(|| whom == "team");
        self.console.release_all();
        Ok(())
    }

    pub(crate) fn ping(&mut self, _: &Call) -> Result<()> {
        let at = self.open_session()?.looked_at();
        self.request(Request::Ping(at))
    }

    pub(crate) fn hand_over(&mut self, call: &Call) -> Result<()> {
        let (slot, net) = (self.slot_named(call)?, &self.link_mut()?.net);
        let stand_in = match call.args[1].to_lowercase().as_str() {
            "computer" => StandIn::Computer,
            "nobody" => StandIn::Nobody,
            "me" => StandIn::Ally(net.room().slot_of(net.me()).context("you are only watching")?),
            _ => bail!("usage: handover SLOT computer|me|nobody"),
        };
        self.request(Request::HandOver(slot, stand_in))
    }

    pub(crate) fn command_army(&mut self, call: &Call) -> Result<()> {
        let army = self.open_session()?.player(number(call, 0)?.unwrap_or_default())?;
        let net = &self.link_mut()?.net;
        ensure!(net.room().commands(net.me(), army), "that army has not been handed to you");
        let session = self.open_session()?;
        session.seat.set_role(session.source.current().world(), Role::Player(army));
        self.close_screens();
        Ok(())
    }

    pub(crate) fn list_members(&mut self, _: &Call) -> Result<()> {
        self.link_mut()?;
        for member in self.describe_members() {
            let place = member.slot.map_or("watching".into(), |slot| format!("slot {}", slot + 1));
            self.console.print(format!(
                "{:24} {place:9} {:4} ms  {}",
                member.name, member.ping, member.state
            ));
        }
        Ok(())
    }
}
