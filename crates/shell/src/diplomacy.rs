//! Alliances, lent sight and gifts, which travel as commands like any order.

use anyhow::{Context, Result, bail};
use muster_console::Call;
use muster_mechanics::{Action, Owner, Stock};
use muster_view::room::{Relation, Stance};

use crate::{Shell, matches::number};

impl Shell {
    fn counterpart(&mut self, call: &Call) -> Result<Owner> {
        self.open_session()?.player(number(call, 0)?.unwrap_or_default())
    }

    pub(crate) fn change_relation(&mut self, call: &Call) -> Result<()> {
        let (with, on) = match call.args[1].to_lowercase().as_str() {
            "on" => (self.counterpart(call)?, true),
            "off" => (self.counterpart(call)?, false),
            _ => bail!("usage: {} PLAYER on|off", call.name),
        };
        let ally = call.name == "ally";
        self.open_session()?.act(if ally {
            Action::Ally { with, on }
        } else {
            Action::ShareVision { with, on }
        })
    }

    pub(crate) fn gift(&mut self, call: &Call) -> Result<()> {
        let (to, amount) = (self.counterpart(call)?, number(call, 1)?.unwrap_or_default());
        let session = self.open_session()?;
        let resource = session.current().rules().resource(&call.args[2]);
        let resource =
            resource.with_context(|| format!("there is no resource {:?}", call.args[2]))?;
        session.act(Action::Gift { to, stock: Stock::of(resource, amount) })
    }

    /// How the person stands with each player who is still in the match.
    pub(crate) fn relations(&self) -> Vec<Relation> {
        let Some((session, me)) = self.session.as_ref().and_then(|it| Some((it, it.person()?)))
        else {
            return Vec::new();
        };
        let (players, rules) = (session.current().players(), session.current().rules());
        let handed = |army| self.link().is_some_and(|it| it.net.room().commands(it.net.me(), army));
        let playing = players.iter().filter(|(_, player)| !player.defeated && !player.bystander);
        let relations = playing.map(|(owner, player)| Relation {
            number: owner.index() + 1,
            name: player.name.clone(),
            colour: player.colour,
            stance: match () {
                () if owner == me => Stance::Own,
                () if player.allies.contains(me) => Stance::Allied,
                () if players[me].offers.contains(owner) => Stance::Asked,
                () if player.offers.contains(me) => Stance::Asking,
                () => Stance::Hostile,
            },
            has_my_sight: player.informers.contains(me),
            commandable: handed(owner) && owner != session.viewer(),
            resources: rules.resources.iter().map(|def| def.id.clone()).collect(),
        });
        relations.collect()
    }
}
