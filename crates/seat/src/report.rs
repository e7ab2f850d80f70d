//! What the seat sees, as text for the console.

use muster_mechanics::{Census, Health, Orders, Owner, Units};

use crate::{Seat, camera::SIDE, lookout::Lookout};

impl Seat {
    /// A line for each thing in sight, ending with the window pixel at which a click hits it.
    pub(crate) fn list_units(&self, look: &Lookout, kind: Option<&str>) -> Vec<String> {
        let mut seen: Vec<_> = look.everything().filter_map(|who| look.in_sight(who.id)).collect();
        seen.retain(|&who| kind.is_none_or(|kind| look.def(who).id.eq_ignore_ascii_case(kind)));
        seen.sort_by_key(|who| who.id);
        let lines = seen.into_iter().map(|who| {
            let owner =
                if who.owner == Owner::NEUTRAL { "-".into() } else { who.owner.0.to_string() };
            let health = look.world.unit::<Health>(who.id).map_or(0, |health| health.now);
            let orders = look.world.unit::<Orders>(who.id).filter(|_| look.is_privy_to(who.owner));
            let order = orders.map_or("unknown".into(), |it| format!("{:?}", it.current.order));
            let order = order.split(['(', ' ']).next().unwrap_or_default().to_lowercase();
            let (cell, pixel) = (who.at.cell(), self.picker().middle(who));
            format!(
                "unit id={} kind={} owner={owner} hp={health} order={order} selected={} \
                 cell={},{} x={:.0} y={:.0}",
                who.id.0,
                look.def(who).id,
                u8::from(self.is_selected(who.id)),
                cell.x,
                cell.y,
                pixel.x,
                pixel.y,
            )
        });
        lines.collect()
    }

    pub(crate) fn status(&self, look: &Lookout) -> String {
        let mut words = vec![format!("status tick={}", look.tick())];
        if let Some(player) = look.player() {
            let stock = look.rules.all_resources();
            words.extend(stock.map(|(sort, def)| format!("{}={}", def.id, player.stock[sort])));
            let tally = &look.world.resource::<Census>()[look.viewer];
            words.push(format!("supply={}/{}", tally.supply_used, tally.supply));
        }
        let (centre, zoom) = (self.camera.centre() / SIDE, self.camera.zoom());
        let selected = self.selection().len();
        words.push(format!("selected={selected} zoom={zoom} view={:.1},{:.1}", centre.x, centre.y));
        words.join(" ")
    }
}
