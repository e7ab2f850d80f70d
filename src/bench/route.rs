//! Builds a whole flow field for each trip of a Moving AI scenario, then walks it.

use std::{
    fs,
    io::{Write, stdout},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use muster_formats::text;
use muster_math::{Area, Cell, Grid, Rng};
use muster_nav::{Flow, MAX_WEIGHT, Mover, Router};
use serde::Serialize;

const WALKER: Mover = Mover { layer: 0, size: 1 };
const MAX_SIDE: usize = 4096;

#[derive(clap::Args)]
pub struct Route {
    /// The grid, a .map file
    map: PathBuf,
    /// The trips and their shortest lengths, a .scen file
    scenario: PathBuf,
    #[command(flatten)]
    handicap: Handicap,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args, Clone, Copy, Default)]
struct Handicap {
    /// Lay the ground out in patches of random weight; routes then exceed the stated optimum
    #[arg(long)]
    weighted: bool,
    /// Use only the instructions that every processor of this kind has
    #[arg(long)]
    plain: bool,
}

impl Handicap {
    const PATCH: i32 = 8;

    fn router(self, open: Grid<bool>) -> Router {
        let mut router = Router::new(vec![open.clone()], &[WALKER]);
        if self.plain {
            router.forgo_wide_vectors();
        }
        let mut rng = Rng::new(0);
        let [across, down] = [open.width(), open.height()].map(|side| side / Self::PATCH + 1);
        let weights = Grid::from_fn(across, down, |_| rng.between(1, MAX_WEIGHT.into()) as u8);
        for cell in open.area().cells().filter(|&cell| self.weighted && open[cell]) {
            let patch = Cell::new(cell.x / Self::PATCH, cell.y / Self::PATCH);
            router.set_weight(WALKER.layer, cell, weights[patch]);
        }
        router
    }
}

#[derive(Serialize)]
struct Report {
    fields: usize,
    mean_field_ms: f64,
    worst_excess: f64,
}

struct Trip {
    line: usize,
    start: Cell,
    goal: Cell,
    optimum: f64,
    /// How far the file's rounding may have moved the optimum. Some give only two decimals.
    rounding: f64,
}

impl Route {
    pub fn run(self) -> Result<()> {
        let open = read(&self.map, parse_grid)?;
        let report =
            read(&self.scenario, |text| measure(open, &parse_trips(text)?, self.handicap))?;
        if self.json {
            writeln!(stdout(), "{}", serde_json::to_string(&report)?)?;
        } else {
            writeln!(
                stdout(),
                "{} fields, {:.3} ms each; the worst route is {:.3}% over its optimum",
                report.fields,
                report.mean_field_ms,
                report.worst_excess * 100.0
            )?;
        }
        Ok(())
    }
}

fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let parsed = fs::read(path).map_err(Into::into).and_then(|bytes| parse(&text::decode(&bytes)));
    parsed.with_context(|| path.display().to_string())
}

fn measure(open: Grid<bool>, trips: &[Trip], handicap: Handicap) -> Result<Report> {
    for trip in trips {
        let shut = [trip.start, trip.goal].into_iter().find(|&cell| open.get(cell) != Some(&true));
        if let Some(cell) = shut {
            bail!("line {}: {cell} is not open ground on this map", trip.line);
        }
    }
    let mut router = handicap.router(open);
    let (mut spent, mut worst_excess) = (Duration::ZERO, 0.0_f64);
    for trip in trips {
        let began = Instant::now();
        router.forget_fields();
        let flow = router.flow(WALKER, Area::of(trip.goal));
        spent += began.elapsed();
        let length = flow.and_then(|flow| walk(flow, trip));
        let length = length.with_context(|| format!("line {}: there is no route", trip.line))?;
        if trip.optimum > 0.0 && length > trip.optimum + trip.rounding {
            worst_excess = worst_excess.max(length / trip.optimum - 1.0);
        }
    }
    let mean_field_ms = spent.as_secs_f64() * 1e3 / trips.len() as f64;
    Ok(Report { fields: trips.len(), mean_field_ms, worst_excess })
}

/// The true length of the field's route, if that ends at the goal.
fn walk(flow: Flow, trip: &Trip) -> Option<f64> {
    let (mut at, mut length) = (trip.start, 0.0);
    while let Some((dx, dy)) = flow.direction(at) {
        at = at.offset(dx, dy);
        length += f64::from(dx).hypot(dy.into());
    }
    (at == trip.goal).then_some(length)
}

/// The lines that are not blank, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// What follows a keyword at the start of the next line.
fn heading<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>, key: &str) -> Result<&'a str> {
    let split = lines.next().and_then(|(_, line)| line.split_at_checked(key.len()));
    let found = split.filter(|(word, _)| word.eq_ignore_ascii_case(key));
    Ok(found
        .with_context(|| format!("not a Moving AI file: its {key:?} line is missing"))?
        .1
        .trim())
}

fn parse_grid(text: &str) -> Result<Grid<bool>> {
    let mut lines = lines(text);
    heading(&mut lines, "type")?;
    let mut side = |key| {
        let side = heading(&mut lines, key)?.parse().ok();
        side.filter(|side| (1..=MAX_SIDE).contains(side))
            .with_context(|| format!("the {key} must be a number from 1 to {MAX_SIDE}"))
    };
    let (height, width) = (side("height")?, side("width")?);
    heading(&mut lines, "map")?;
    let mut rows = Vec::new();
    for (number, row) in lines {
        ensure!(row.len() == width, "line {number}: the row is not {width} cells long");
        rows.push(row.as_bytes());
    }
    ensure!(rows.len() == height, "there are {} rows, not {height}", rows.len());
    let open = |at: Cell| b".GS".contains(&rows[at.y as usize][at.x as usize].to_ascii_uppercase());
    Ok(Grid::from_fn(width as i32, height as i32, open))
}

fn parse_trips(text: &str) -> Result<Vec<Trip>> {
    let mut lines = lines(text);
    heading(&mut lines, "version")?;
    let trip = |(line, row)| {
        parse_trip(line, row)
            .with_context(|| format!("line {line}: expected a start, a goal and a length"))
    };
    let trips = lines.map(trip).collect::<Result<Vec<_>>>()?;
    ensure!(!trips.is_empty(), "there are no trips");
    Ok(trips)
}

/// Reads from the end of the row, since the map's name near its start may hold spaces.
fn parse_trip(line: usize, row: &str) -> Option<Trip> {
    let words: Vec<_> = row.split_whitespace().collect();
    let [_, _, .., _, _, start_x, start_y, goal_x, goal_y, optimum] = words[..] else {
        return None;
    };
    let cell = |x: &str, y: &str| Some(Cell::new(x.parse().ok()?, y.parse().ok()?));
    let decimals = optimum.split_once('.').map_or(0, |(_, digits)| digits.len()).clamp(2, 15);
    let rounding = 0.5 / 10_f64.powi(decimals as i32);
    let optimum = optimum.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length))?;
    Some(Trip {
        line,
        start: cell(start_x, start_y)?,
        goal: cell(goal_x, goal_y)?,
        optimum,
        rounding,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str =
        "type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n.@.@.\r\n.@.@.\r\n...@.\r\n\r\n";

    fn report(map: &str, trip: &str) -> Result<Report> {
        let trips = parse_trips(&format!("version 1\n0 my yard.map 5 3 {trip}"));
        measure(parse_grid(map)?, &trips?, Handicap::default())
    }

    #[test]
    fn the_excess_compares_the_walk_with_the_stated_optimum() {
        for (trip, excess) in [("0 0 2 0 6", 0.0), ("0 0 2 0 4", 0.5), ("0 0 0 0 0", 0.0)] {
            let report = report(MAP, trip).unwrap();
            assert_eq!((report.fields, report.worst_excess), (1, excess));
        }
    }

    #[test]
    fn the_rounding_of_the_optimum_is_no_excess() {
        let open = MAP.replace('@', ".");
        assert_eq!(report(&open, "0 0 3 1 3.41").unwrap().worst_excess, 0.0);
        assert!(report(&open, "0 0 3 1 3.410").unwrap().worst_excess > 0.001);
    }

    #[test]
    fn each_fault_is_named() {
        let faults = [
            (MAP, "0 0 4 0 6", "line 2: there is no route"),
            (MAP, "0 0 9 0 6", "line 2: (9, 0) is not open ground"),
            (MAP, "0 0 2 0 far", "line 2: expected a start"),
            (&MAP[..44], "0 0 2 0 6", "there are 1 rows, not 3"),
            (&MAP[..47], "0 0 2 0 6", "line 6: the row is not 5 cells long"),
            ("PK", "0 0 2 0 6", "not a Moving AI file"),
        ];
        for (map, trip, cause) in faults {
            let error = report(map, trip).err().unwrap().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
