//! Ground, trees, gates and bridges.

use muster_map::Ground;
use muster_mechanics::{Source, Terrain, Vision};

use super::*;
use crate::world::{Destructables, Landscape};

fn ground(field: &Field, x: i32, y: i32) -> Ground {
    field.world().resource::<Terrain>().tiles()[field.pos(x, y).cell()].surface()
}

#[test]
fn the_picture_of_a_map_becomes_its_ground() {
    let map = Sketch::drawn(&"..T..==~~~==..^^^^\n".repeat(8));
    let field = plan().on(map).open().unwrap();
    let grounds = [100, 300, 700, 1024, 1730, 2000].map(|x| ground(&field, x, 500));
    assert_eq!(
        grounds,
        [Ground::Grass, Ground::Forest, Ground::Ford, Ground::Water, Ground::Rock, Ground::Grass]
    );
    let land = field.world().resource::<Landscape>();
    assert_eq!([100, 2000].map(|x| land.height(field.pos(x, 500)) / 4), [0, 128]);
}

#[test]
fn a_tree_gives_fifty_lumber_and_then_lets_feet_and_eyes_through() {
    let map = Sketch::drawn(&"..........T.......\n".repeat(8));
    let units = [("htow", US, 512, 512), ("hpea", US, 1150, 580), ("hfoo", US, 1000, 300)];
    let (mut field, [_, peasant, footman]) = Plan { fog: true, ..plan().on(map) }.place(units);
    let (tree, beyond) = (field.pos(1300, 580).cell(), field.pos(1600, 580));
    let number = field.world().resource::<Destructables>().tree_at(tree).unwrap();
    assert!(!Vision::of(field.world(), US).sees_cell(beyond.cell()));
    field.order(peasant, Order::Gather(Source::Tree(tree))).unwrap();
    field.until(3000, |it| !it.world().resource::<Destructables>().get(number).unwrap().stands());
    field.until(200, |it| it.stock(US)[1] == RICH + 50);
    field.order(footman, Order::Move(beyond)).unwrap();
    field.until(200, |it| it.at(footman).within(128, beyond));
}
