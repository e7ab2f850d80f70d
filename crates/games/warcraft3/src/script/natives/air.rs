//! Haze, weather, light, and the colours of water and ground.

use muster_math::{Area, Cell};

use super::bytes;
use crate::script::{native::natives, run::Run};
use crate::{data::Id, world::Landscape};

const MOST_WEATHERS: usize = 256;
const WIDEST_BRUSH: i32 = 32;
/// The side of a tile.
const TILE: f32 = 128.0;

impl Run<'_> {
    /// The corners of the ground under one of the editor's brushes, by their numbers.
    pub(super) fn brushed(&self, [x, y]: [f32; 2], size: i32, is_round: bool) -> Vec<u32> {
        let (ground, reach) = (self.get::<Landscape>().ground(), size.clamp(1, WIDEST_BRUSH) - 1);
        let along = |at: f32, axis: usize| {
            ((at - ground.origin[axis]) / TILE).round().clamp(-1e4, 1e4) as i32
        };
        let (middle, row) = (Cell::new(along(x, 0), along(y, 1)), ground.width as i32 + 1);
        let square = Area::of(middle).grown(reach).clipped(Area::new(
            Cell::new(0, 0),
            row,
            ground.height as i32 + 1,
        ));
        let is_within =
            |it: &Cell| (it.x - middle.x).pow(2) + (it.y - middle.y).pow(2) <= reach * (reach + 1);
        square
            .cells()
            .filter(|it| !is_round || is_within(it))
            .map(|it| (it.y * row + it.x) as u32)
            .collect()
    }

    fn paint(&mut self, corners: Vec<u32>, texture: Id) -> Option<()> {
        let own =
            self.get::<Landscape>().ground().textures.iter().position(|&it| Id(it) == texture);
        if own.is_none() {
            self.lack("a ground texture that the map does not list");
        }
        let soil = u8::try_from(own?).ok()?;
        self.shown().air.soils.extend(corners.into_iter().map(|corner| (corner, soil)));
        Some(())
    }
}

natives! { run;
    SetTerrainFogEx(_: integer, near: real, far: real, _: real, red: real, green: real, blue: real) =
        run.shown().air.haze = (near < far).then_some(([red, green, blue], [near, far]));
    ResetTerrainFog() = run.shown().air.haze = None;
    SetWaterBaseColor(red: integer, green: integer, blue: integer, alpha: integer) = run.shown().air.water = Some(bytes([red, green, blue, alpha]));
    SetDayNightModels(ground: string, _: string) =
        run.shown().air.indoors = ["dungeon", "underground"].iter().any(|it| ground.to_lowercase().contains(it));
    SetTerrainType(x: real, y: real, texture: integer, _: integer, size: integer, shape: integer) =
        run.paint(run.brushed([x, y], size, shape == 0), texture.into());

    AddWeatherEffect(over: rect, id: integer) -> weathereffect = {
        let [west, south, east, north] = over.1.0;
        let corners = [run.pos([west, north]), run.pos([east, south])];
        let handle = (run.shown().air.weather.len() < MOST_WEATHERS).then(|| run.new_handle())??;
        run.shown().air.weather.insert(handle, (id.into(), corners, false));
        handle
    };
    EnableWeatherEffect(it: weathereffect, on: boolean) = run.shown().air.weather.get_mut(&it)?.2 = on;
    RemoveWeatherEffect(it: weathereffect) = run.shown().air.weather.remove(&it).map(|_| run.vm.release(it));
}
