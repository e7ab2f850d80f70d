//! What the profiles say of a button: its place, key, icon and tooltip.

use muster_view::card::Place;
use muster_view::hud::CARD_COLUMNS;

use crate::data::{Catalog, Id, Row, Sort};
use crate::text::plain;

/// One of an object's buttons.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub row: Row<'a>,
    /// Starts the names of its columns: nothing, `Un`, `Research`, `Revive` or `Buff`.
    pub prefix: &'static str,
    /// Counted from 0.
    pub level: usize,
}

impl<'a> Label<'a> {
    pub fn of(row: Row<'a>) -> Label<'a> {
        Label { row, prefix: "", level: 0 }
    }

    /// What this button lacks, it takes from the object's main one.
    fn column(self, name: &str) -> String {
        let own = format!("{}{name}", self.prefix);
        if self.row.has(&own) { own } else { name.into() }
    }

    pub fn cell(self, name: &str) -> &'a str {
        self.row.item(&self.column(name), self.level)
    }

    /// Maps hide a button by placing it off the screen.
    pub fn place(self) -> Place {
        let column = self.column("Buttonpos");
        let [x, y] = [0, 1].map(|axis| self.row.item(&column, axis).parse::<i64>().unwrap_or(0));
        let slot = (x >= 0 && y >= 0).then(|| (y.min(2) * CARD_COLUMNS as i64 + x.min(3)) as u8);
        let key = self.cell("Hotkey");
        let key = key.parse::<u8>().ok().map(char::from).or(key.chars().next());
        let key = key.filter(char::is_ascii_alphabetic).map(|key| key.to_ascii_uppercase());
        Place { slot, key, advanced: false }
    }

    /// The title and the text.
    pub fn words(self, catalog: &Catalog) -> [String; 2] {
        let whole = |name: &str| {
            // One text for every level may hold commas.
            let listed = self.row.int("levels").max(self.row.int("maxlevel")) > 1;
            let listed = listed && self.prefix != "Research";
            let text = if listed { self.cell(name) } else { self.row.text(&self.column(name)) };
            plain(&fill(catalog, text))
        };
        let title = Some(whole("Tip")).filter(|it| !it.is_empty()).unwrap_or_else(|| whole("Name"));
        [title.replace("%d", &(self.level + 1).to_string()), whole("Ubertip")]
    }
}

/// The name of a button's icon. An item may have the id of something else, as `gold` does.
pub fn icon_of(sort: Sort, label: Label) -> String {
    match sort {
        Sort::Unit => label.row.id.to_string(),
        _ => format!("{sort:?} {}{}", label.prefix, label.row.id),
    }
}

/// Puts in the figures that a text asks for as `<AHbz,DataA1>`, or in percent as `<Adef,DataA1,%>`.
fn fill(catalog: &Catalog, text: &str) -> String {
    let figure = |request: &str| {
        let mut parts = request.split(',');
        let (id, column) = (Id::parse(parts.next()?)?, parts.next()?);
        let row = Sort::ALL.into_iter().find_map(|sort| catalog.find(sort, id))?;
        let blow = |die: i32| {
            let dice = i128::from(row.int("dice1")) * i128::from(die);
            1000 * (i128::from(row.int("dmgplus1")) + dice)
        };
        let milli = match &*column.to_ascii_lowercase() {
            "realhp" => row.milli("HP").into(),
            "mindmg1" => blow(1),
            "maxdmg1" => blow(row.int("sides1")),
            _ => row.milli(column).into(),
        };
        let hundredths = if parts.next() == Some("%") { milli * 10 } else { milli / 10 };
        Some((hundredths as f64 / 100.0).to_string())
    };
    let mut pieces = text.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| {
        let filled =
            piece.split_once('>').and_then(|(request, rest)| Some(figure(request)? + rest));
        done + filled.unwrap_or_else(|| format!("<{piece}")).as_str()
    })
}

#[cfg(test)]
mod tests {
    use muster_vfs::{FileSystem, Level, Mount, Source};

    use super::*;
    use crate::data::Edition;
    use crate::mock::{self, sheets::Sheets};

    #[test]
    fn a_button_takes_its_level_figures_place_and_key_from_the_profiles() {
        let mut sheets = Sheets::default();
        let table = r#"[Axyz] levels=2; DataA1=0.35; DataB2=12; Hotkey=q; Buttonpos=1,2; Unbuttonpos=0,-11
            Tip=|cffffcc00Q|ruell I,Quell II; Researchtip="Learn it - [Level %d]"; Unhotkey=87
            Ubertip="Slows, by <Axyz,DataA1,%>%.","Deals <Axyz,DataB2> if 1<2.""#;
        sheets.add(Sort::Ability, table);
        sheets.add(Sort::Unit, "[hxyz] dice1=2000000000; sides1=2000000000");
        let archive = Source::memory("sheets", mock::pack(&sheets.files())).into_archive().unwrap();
        let files = FileSystem::new(vec![Mount::new(Level::Retail, archive)]);
        let catalog = Catalog::load(&files, None, Edition::FrozenThrone).unwrap();
        let label = |prefix, level| Label { row: catalog.ability(Id::of("Axyz")), prefix, level };
        assert_eq!(label("", 0).words(&catalog), ["Quell I", "Slows, by 35%."]);
        assert_eq!(label("", 5).words(&catalog), ["Quell II", "Deals 12 if 1<2."]);
        assert_eq!(fill(&catalog, "<hxyz,maxdmg1>"), "4000000000000000000");
        assert_eq!(label("Research", 1).words(&catalog)[0], "Learn it - [Level 2]");
        assert_eq!(label("", 1).place(), Place { slot: Some(9), key: Some('Q'), advanced: false });
        assert_eq!(label("Un", 0).place(), Place { slot: None, key: Some('W'), advanced: false });
    }
}
