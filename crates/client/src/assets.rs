//! Serves the game's files to Bevy, which loads sounds and textures from them.

use std::io;
use std::path::Path;
use std::sync::{Arc, RwLock};

use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader, VecReader,
};
use bevy::prelude::*;
use muster_view::face::Assets as Files;

/// Makes the game's files the default source of assets. It must come before Bevy's asset plugin.
pub fn serve(app: &mut App) {
    let files = GameFiles::default();
    app.insert_resource(files.clone());
    let source = AssetSourceBuilder::new(move || Box::new(files.clone()));
    app.register_asset_source(AssetSourceId::Default, source);
}

/// The mounts may change between matches, while an asset source is there for good.
#[derive(Resource, Clone, Default)]
pub struct GameFiles(Arc<RwLock<Option<Files>>>);

impl GameFiles {
    pub fn mount(&self, files: Files) {
        *self.0.write().expect("nothing panics while it holds the files") = Some(files);
    }
}

impl AssetReader for GameFiles {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let files = self.0.read().expect("nothing panics while it holds the files").clone();
        let files = files.ok_or_else(|| AssetReaderError::NotFound(path.into()))?;
        let bytes = files(&path.to_string_lossy()).map_err(io::Error::other)?;
        Ok(VecReader::new(bytes))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.into()))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.into()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}
