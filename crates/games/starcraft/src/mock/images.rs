//! Sprites, images, their scripts, and the files that those name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use muster_formats::grp::{self, Frame, Grp};
use muster_formats::{dat, encode};

use super::rules::UNITS;
use super::table::{Row, Table, lines, ranges};
use super::{Catalogue, assembler};
use crate::look::stills::CIRCLES;

static IMAGES: LazyLock<Table> = LazyLock::new(|| Table::parse(include_str!("tables/images.txt")));

/// The places in the retail `images.tbl` that name files of offsets. With them where they are, a
/// mod's `images.dat` finds a file of the right kind for every number.
const OFFSET_FILES: &str = "2,4,15,19-20,28,31,41,57,63,66-68,70,73,76,79,82,85,88,93,96,99,102,\
    107,110-111,114,117,120,133,146,158,161-162,165,168,171,175,178,182,184-185,189,192,195,198,\
    201,205,213,223-224,229-230,240,249,252,255,259,261,267-269,277-279,282,286,293,297,302-304,\
    308,314,318,322,328-329,333-334,337-339,343,350-352,356-358,377,527,709,874";
/// The first of them has every point at the centre. The next two place a building's fires and wounds.
const CENTRE: u32 = 2;
const FIRES: u32 = 4;
const WOUNDS: u32 = 15;
/// What stands in for the images and the sprites that the tables leave out.
const UNSEEN_IMAGE: usize = 582;
const SCENERY_IMAGE: u32 = 589;

/// One of the install's sprite files.
#[derive(Clone, Debug)]
pub struct Picture {
    pub path: String,
    pub shape: Shape,
    /// The sheet of Marches that it is made from, unless it shows nothing.
    pub art: Option<&'static str>,
    pub percent: u32,
    /// It is the shadow of that art.
    pub shadow: bool,
    /// Its pixels are rows of a remap table: 1 for orange fire, 3 for blue, or 0 for plain colours.
    pub remapping: u32,
    /// For a building, the width that it is to fill.
    pub width: Option<u32>,
}

/// The order of a picture's frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Rows of 17 facings: one at rest, 8 walking, 5 striking, 6 dying and one burrowed.
    Figure,
    /// Four frames of life, and four of growth.
    Building,
    /// One row of 17 facings.
    Shot,
    /// Eight frames.
    Effect,
}

impl Shape {
    pub fn frames(self) -> usize {
        match self {
            Shape::Figure => 21 * 17,
            Shape::Shot => 17,
            Shape::Building | Shape::Effect => 8,
        }
    }

    fn of(image: &Row) -> Shape {
        match image.text("script").split('=').next() {
            Some("walks" | "glides" | "flyer" | "turret" | "sieges") => Shape::Figure,
            Some("building" | "site" | "egg" | "still") => Shape::Building,
            Some("shot" | "spines" | "nuke") => Shape::Shot,
            _ => Shape::Effect,
        }
    }
}

impl Picture {
    fn of(number: usize, image: &Row, shadow: bool) -> Picture {
        let (art, percent) =
            image.text("art").split_once('*').unwrap_or((image.text("art"), "100"));
        let remapping = match art {
            "explosion_small" | "explosion_large" | "fire_small" | "fire_large" | "hit" => 1,
            "ward" | "mend" | "spark" | "sunfire" => 3,
            _ => 0,
        };
        let building = unit_of(number).filter(|unit| unit.number("flags", 0).unwrap_or(0) & 1 != 0);
        Picture {
            path: format!("unit/{}{}.grp", image.text("path"), if shadow { "shad" } else { "" }),
            shape: Shape::of(image),
            art: Some(art).filter(|&art| art != "-"),
            percent: percent.parse().unwrap_or(100),
            shadow,
            remapping,
            width: building.and_then(|unit| unit.number("placement", 0)),
        }
    }
}

/// By their places in `images.tbl`, which count from 1.
pub fn pictures() -> &'static BTreeMap<u32, Picture> {
    static PICTURES: LazyLock<BTreeMap<u32, Picture>> = LazyLock::new(|| {
        let mut pictures = BTreeMap::new();
        for (&number, image) in &IMAGES.rows {
            let files = [(image.number("file", 0), false), (image.number("shadow", 1), true)];
            for (file, shadow) in files {
                pictures.extend(file.map(|file| (file, Picture::of(number, image, shadow))));
            }
        }
        pictures
    });
    &PICTURES
}

pub fn add(catalogue: &mut Catalogue) {
    catalogue.add("arr/images.dat", || dat::encode("images", 999, image));
    catalogue.add("arr/sprites.dat", || dat::encode("sprites", 517, sprite));
    catalogue.add("scripts/iscript.bin", || assembler::assemble(&scripts()));
    catalogue.add("arr/images.tbl", || encode::strings(&file_names()));
    // A point's number chooses its image: fire from 0 on, and blood from 8.
    let spread = |first: usize| {
        let mut points = [(127, 127); 32];
        points[first..][..3].copy_from_slice(&[(-20, -12), (18, -16), (0, 6)]);
        points
    };
    for (name, points) in [("centre", [(0, 0); 32]), ("fires", spread(0)), ("wounds", spread(8))] {
        catalogue.add(format!("unit/thingy/{name}.lol"), move || Ok(encode::points(512, &points)));
    }
    for picture in pictures().values() {
        catalogue.add(&picture.path, || dots(picture.shape.frames()));
    }
}

pub fn dots(frames: usize) -> muster_formats::Result<Vec<u8>> {
    grp::encode(&Grp {
        width: 4,
        height: 4,
        frames: vec![Frame::cropped(4, &[Some(8); 2]); frames],
    })
}

fn file_names() -> Vec<String> {
    let unseen = &pictures()[&image("grp", UNSEEN_IMAGE, 0)];
    let last = pictures().keys().last().copied().unwrap_or_default();
    let path = |file| pictures().get(&file).unwrap_or(unseen).path["unit/".len()..].to_owned();
    let mut names: Vec<_> = (1..=last).map(path).collect();
    for file in ranges(OFFSET_FILES) {
        let name = match file as u32 {
            FIRES => "fires",
            WOUNDS => "wounds",
            _ => "centre",
        };
        names[file - 1] = format!("thingy/{name}.lol");
    }
    names.iter().map(|name| name.replace('/', "\\")).collect()
}

/// The image that casts this one as its shadow.
fn caster(number: usize) -> Option<&'static Row> {
    static CASTERS: LazyLock<BTreeMap<u32, &Row>> = LazyLock::new(|| {
        IMAGES.rows.values().filter_map(|row| Some((row.number("shadow", 0)?, row))).collect()
    });
    CASTERS.get(&(number as u32)).copied()
}

fn image(column: &str, number: usize, _: usize) -> u32 {
    let shadow = caster(number);
    let row = shadow.or(IMAGES.rows.get(&number)).unwrap_or(&IMAGES.rows[&UNSEEN_IMAGE]);
    let file = shadow.and_then(|row| row.number("shadow", 1)).or(row.number("file", 0));
    let picture = &pictures()[&file.unwrap_or_default()];
    let body = shadow.is_none() && !matches!(row.text("script"), "once" | "remains");
    match column {
        "grp" => file.unwrap_or_default(),
        "script" => number as u32,
        "turns" => matches!(picture.shape, Shape::Figure | Shape::Shot).into(),
        "clickable" | "full_script" => body.into(),
        "drawn_cloaked" => shadow.is_none().into(),
        "draw_function" if shadow.is_some() => 10,
        "draw_function" if picture.remapping > 0 => 9,
        "remapping" => picture.remapping,
        "damage_overlay" if body && picture.width.is_some() => {
            if picture.path.starts_with("unit/zerg") { WOUNDS } else { FIRES }
        }
        "attack_overlay" | "special_overlay" if body => CENTRE,
        _ => 0,
    }
}

fn scripts() -> BTreeMap<u16, String> {
    let script = |number: u16| match (caster(number.into()), IMAGES.rows.get(&number.into())) {
        (Some(_), _) => (&["shadow"][..], None),
        (_, Some(row)) => (row.words("script"), row.number("shadow", 0)),
        _ => (&["once"][..], None),
    };
    let mut texts = BTreeMap::new();
    let mut text = |(calls, shadow)| {
        texts.entry((calls, shadow)).or_insert_with(|| assembler::source(calls, shadow)).clone()
    };
    (0..999).map(|number| (number, text(script(number)))).collect()
}

fn image_of_sprite(sprite: u32) -> u32 {
    static IMAGE_OF: LazyLock<BTreeMap<u32, u32>> = LazyLock::new(|| {
        let pairs = lines(include_str!("tables/sprites.txt")).flat_map(str::split_whitespace);
        let numbers = pairs.filter_map(|pair| pair.split_once(':'));
        numbers.filter_map(|(sprite, image)| sprite.parse().ok().zip(image.parse().ok())).collect()
    });
    IMAGE_OF.get(&sprite).copied().unwrap_or(SCENERY_IMAGE)
}

/// The first kind of unit that looks like this image.
fn unit_of(image: usize) -> Option<&'static Row> {
    static UNIT_OF: LazyLock<BTreeMap<u32, &Row>> = LazyLock::new(|| {
        let flingies = Table::parse(include_str!("tables/flingy.txt"));
        let sprite = |unit: &Row| flingies.number("sprite", unit.number("flingy", 0)? as usize, 0);
        let units = UNITS.rows.values().rev();
        units.filter_map(|unit| Some((image_of_sprite(sprite(unit)?), unit))).collect()
    });
    UNIT_OF.get(&(image as u32)).copied()
}

fn sprite(column: &str, number: usize, _: usize) -> u32 {
    let image = image_of_sprite(number as u32);
    let extent =
        |side| unit_of(image as usize).and_then(|it| it.number("extents", side)).unwrap_or(8);
    let width = extent(0) + extent(2);
    match column {
        "image" => image,
        "visible" => 1,
        "health_bar" => width.max(19),
        "circle" => {
            CIRCLES.iter().position(|&circle| u32::from(circle) >= width).unwrap_or(9) as u32
        }
        "circle_offset" => extent(3) / 3,
        _ => 0,
    }
}
