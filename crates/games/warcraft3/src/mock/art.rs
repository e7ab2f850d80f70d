//! The paths that the mock's sheets give for models, icons and sounds.

use crate::look::stand_ins::entries;

/// Under each `[folder]`, the retail name of a model and the ids of the units that wear it.
const MODELS: &str = include_str!("models.txt");

fn find(unit: &str) -> (&'static str, &str) {
    let known = entries(MODELS).find(|(.., ids)| ids.split(',').any(|id| id == unit));
    known.map_or(("units/other", unit), |(folder, name, _)| (folder, name))
}

/// For a unit's `file`, which has no ending.
pub fn model(unit: &str) -> String {
    let (folder, name) = find(unit);
    format!("{folder}/{name}/{name}").replace('/', "\\")
}

/// For a unit's `unitSound`.
pub fn voice(unit: &str) -> String {
    find(unit).1.to_owned()
}

/// For the `Art` of a unit, ability, item, upgrade or buff.
pub fn icon(id: &str) -> String {
    // Paths ignore case and ids do not: `hpal` is not `Hpal`.
    let capitals = id.chars().take_while(char::is_ascii_uppercase).count();
    format!("ReplaceableTextures\\CommandButtons\\BTN{id}{capitals}.blp")
}

/// For `Missileart`, `Targetart`, `Casterart` and the like. A word in the name, such as `arrow`,
/// `fire` or `frost`, picks its looks.
pub fn effect(name: &str) -> String {
    format!("Abilities\\Spells\\{name}\\{name}.mdl")
}

/// For an item's `file`.
pub const CHEST: &str = "Objects\\InventoryItems\\TreasureChest\\treasurechest.mdl";
