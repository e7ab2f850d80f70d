//! A mod's card over the map.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Row {
    Text(String),
    /// A label, and a value on the right.
    Figure(String, String),
    Bar {
        label: String,
        value: i64,
        most: i64,
    },
    Button {
        label: String,
        /// The words of a console command.
        command: Vec<String>,
        hint: String,
        enabled: bool,
    },
    /// Rows of cells in columns.
    Table(Vec<Vec<String>>),
}

impl Row {
    /// What it says, as one line.
    pub fn words(&self) -> String {
        match self {
            Row::Text(label) | Row::Button { label, .. } => label.clone(),
            Row::Table(rows) => rows.concat().join(" "),
            Row::Figure(label, value) => format!("{label} {value}"),
            Row::Bar { label, value, most } => format!("{label} {value} / {most}"),
        }
    }
}
