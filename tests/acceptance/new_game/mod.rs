//! The game that docs/adding-a-game.md builds.

mod tithe;

use muster_marches::Marches;
use muster_runtime::{Control, Game, Match, Setup, Twins};
use tithe::{Tithe, Treasury};

#[test]
fn the_guides_game_plays_under_the_twin_test() {
    assert!(include_str!("../../../docs/adding-a-game.md").contains(include_str!("tithe.rs")));
    let game = Tithe(Marches::shipped().files().clone());
    let setup = Setup::free_for_all(game.maps()[0], 0, &[Control::Idle; 2]);
    let mut twins = Twins::new(&game, Match::new(&game, &setup).unwrap(), 150).unwrap();
    (0..500).for_each(|_| twins.advance().unwrap());
    assert_eq!(twins.current().world().resource::<Treasury>().0, 3 * 2);
}
