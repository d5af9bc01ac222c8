//! Reading a file of materials.

use core::error::Error;
use core::fmt;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy::prelude::*;

use super::SandMaterials;

/// Far more than 256 materials and their reactions take.
const MAX_BYTES: u64 = 16 << 20;

pub(super) type Cause = Box<dyn Error + Send + Sync>;

/// Why a file of materials was refused. The world keeps the materials that it had.
#[derive(Debug)]
pub struct MaterialsError {
    path: String,
    cause: Cause,
}

impl MaterialsError {
    pub(super) fn new(path: &impl ToString, cause: Cause) -> Self {
        Self { path: path.to_string(), cause }
    }
}

impl fmt::Display for MaterialsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.cause)
    }
}

impl Error for MaterialsError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&*self.cause)
    }
}

#[derive(TypePath)]
pub(super) struct MaterialsLoader;

impl AssetLoader for MaterialsLoader {
    type Asset = SandMaterials;
    type Settings = ();
    type Error = MaterialsError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<SandMaterials, MaterialsError> {
        read(reader).await.map_err(|cause| MaterialsError::new(context.path(), cause))
    }

    fn extensions(&self) -> &[&str] {
        &["materials.toml"]
    }
}

async fn read(reader: &mut dyn Reader) -> Result<SandMaterials, Cause> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).await?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err("a file of materials has at most 16 MiB; check that this is one".into());
    }
    let text = String::from_utf8(bytes).or(Err("the file is not UTF-8; save it in that encoding"))?;
    Ok(SandMaterials(toml::from_str(&text)?))
}
