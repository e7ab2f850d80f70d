use serde::{Deserialize, Serialize};

use crate::{
    Rules,
    rules::{Kind, ResourceId, UpgradeId},
};

pub type Verdict = Result<(), Refusal>;

pub fn demand(met: bool, otherwise: Refusal) -> Verdict {
    if met { Ok(()) } else { Err(otherwise) }
}

/// Why a command was not obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// It names something that the rules or the map do not have.
    Malformed,
    NotYours,
    NotPlaying,
    NoCheats,
    Unable,
    BadTarget,
    Lacks(ResourceId),
    Supply,
    Mana,
    Requires(Kind),
    RequiresUpgrade(UpgradeId),
    AlreadyOrdered,
    QueueFull,
    HoldFull,
    Unreachable,
    Blocked,
    Unexplored,
    NeedsCover,
    NeedsShore,
    NearDeposit,
    /// The map, the lobby or an upgrade has ruled it out.
    Forbidden,
    NeedsDeposit(Kind),
    NeedsPower(Kind),
    NotReady,
    InventoryFull,
    OutOfStock,
    NoPatron,
    NoCorpses,
}

impl Refusal {
    /// A sentence for the player.
    pub fn explain(self, rules: &Rules) -> String {
        let fixed = match self {
            Refusal::Lacks(sort) => {
                return format!("Not enough {}.", rules[sort].name.to_lowercase());
            }
            Refusal::Requires(kind) => return format!("Requires {}.", rules[kind].name),
            Refusal::RequiresUpgrade(first) => return format!("Requires {}.", rules[first].name),
            Refusal::NeedsPower(kind) => {
                return format!("That needs a {} close by.", rules[kind].name);
            }
            Refusal::Malformed => "That command makes no sense.",
            Refusal::NotYours => "That is not yours to command.",
            Refusal::NotPlaying => "You are out of this match.",
            Refusal::NoCheats => "Cheats are off in this match.",
            Refusal::Unable => "They cannot do that.",
            Refusal::BadTarget => "That is not a valid target.",
            Refusal::Supply => "Not enough supply.",
            Refusal::Mana => "Not enough mana.",
            Refusal::AlreadyOrdered => "That is done or under way already.",
            Refusal::QueueFull => "The queue is full.",
            Refusal::HoldFull => "There is no room aboard.",
            Refusal::Unreachable => "There is no way there.",
            Refusal::Blocked => "Something is in the way.",
            Refusal::Unexplored => "Explore there first.",
            Refusal::NeedsCover => return format!("That must stand on {}.", rules.cover),
            Refusal::NeedsShore => "That must stand in water, beside the shore.",
            Refusal::NearDeposit if rules.units.iter().any(|def| def.founded_on.is_some()) => {
                "Too close to the resources."
            }
            Refusal::NearDeposit => {
                return format!("Too close to the {}.", rules[*rules.mine].name);
            }
            Refusal::NotReady => "That is not ready yet.",
            Refusal::InventoryFull => "There is no room to carry that.",
            Refusal::OutOfStock => "That is out of stock.",
            Refusal::NoPatron => "Somebody must be close by to buy that.",
            Refusal::NoCorpses => "There are no fit corpses nearby.",
            Refusal::Forbidden => "That is not available.",
            Refusal::NeedsDeposit(kind) => {
                return format!("That must stand on the {}.", rules[kind].name);
            }
        };
        fixed.to_owned()
    }
}
