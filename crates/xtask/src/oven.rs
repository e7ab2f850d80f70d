//! Where baked files go, and which of them are wanted.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::DynamicImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use muster_formats::text;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Oven {
    /// The game's folder of assets.
    pub folder: PathBuf,
    filters: Vec<String>,
}

impl Oven {
    pub fn new(filters: Vec<String>) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/marches");
        Self { folder, filters }
    }

    /// Whether a job such as `terrain` or `art/crown/units/serf` was asked for.
    pub fn wants(&self, job: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| job.contains(filter))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.folder.join(name)).with_context(|| format!("cannot read {name}"))
    }

    pub fn read_ron<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        text::parse_ron(&self.read(name)?).with_context(|| format!("cannot read {name}"))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {name}"))?;
        println!("{name}: {} bytes", bytes.len());
        Ok(())
    }

    /// Whatever is nested deeper than `depth` stays on one line.
    pub fn write_ron(&self, name: &str, value: &impl Serialize, depth: usize) -> Result<()> {
        let style = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
        let text = ron::ser::to_string_pretty(value, style)?;
        self.write(name, format!("// Written by `cargo xtask bake`.\n{text}\n").as_bytes())
    }

    pub fn write_png(&self, name: &str, picture: impl Into<DynamicImage>) -> Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        let encoder =
            PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
        picture.into().write_with_encoder(encoder)?;
        self.write(name, bytes.get_ref())
    }
}
