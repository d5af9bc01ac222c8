//! The stored form of guides.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use lite_noise::recipe::Recipe;

use super::table::{first_given, table};
use super::values::Whole;
use crate::{Guide, Guides, Picture};

table!(StoredGuides, "the guides" has {
    land: StoredGuide,
    uplift: StoredGuide,
    rain: StoredGuide,
    temperature: StoredGuide,
});

table!(StoredGuide, "a guide" has {
    recipe: Recipe,
    picture: String,
    pixels: Vec<Vec<Whole<u16>>>,
    center: Vec<Whole<i32>>,
    tiles_per_pixel: f64,
    range: Vec<f32>,
    outside: f32,
    fade: f64,
});

impl StoredGuides {
    pub(super) fn into_guides(self) -> Result<Guides, String> {
        let read = |name, stored: Option<StoredGuide>| {
            stored.map(|stored| stored.into_guide(&format!("landscape.guides.{name}"))).transpose()
        };
        Ok(Guides {
            land: read("land", self.land)?,
            uplift: read("uplift", self.uplift)?,
            rain: read("rain", self.rain)?,
            temperature: read("temperature", self.temperature)?,
        })
    }

    pub(super) fn new(guides: &Guides) -> Result<Self, String> {
        let write = |name, guide: &Option<Guide>| {
            let lost = || format!("landscape.guides.{name} is a function; add it after loading instead");
            guide.as_ref().map(|guide| StoredGuide::new(guide).ok_or_else(lost)).transpose()
        };
        Ok(Self {
            land: write("land", &guides.land)?,
            uplift: write("uplift", &guides.uplift)?,
            rain: write("rain", &guides.rain)?,
            temperature: write("temperature", &guides.temperature)?,
        })
    }
}

/// Lists are read whole, as some readers of a pair would drop a third number in silence.
fn pair<T>(path: &str, field: &str, list: Option<Vec<T>>) -> Result<Option<[T; 2]>, String> {
    let wrong = |list: Vec<T>| format!("{path}.{field} has {} numbers; give two", list.len());
    list.map(|list| list.try_into().map_err(wrong)).transpose()
}

impl StoredGuide {
    fn into_guide(self, path: &str) -> Result<Guide, String> {
        let placing = first_given!(self: center tiles_per_pixel range outside fade);
        let mut picture = match (self.recipe, self.picture, self.pixels) {
            (Some(recipe), None, None) => {
                return placing
                    .map_or(Ok(recipe.into()), |field| Err(format!("{path}.{field} is for a picture; remove it")));
            }
            (None, Some(file), None) => Picture { file: Some(file), ..Picture::new([0, 0], []) },
            (None, None, Some(rows)) => {
                let width = rows.first().map_or(0, Vec::len);
                if let Some(y) = rows.iter().position(|row| row.len() != width) {
                    return Err(format!(
                        "{path}.pixels[{y}] differs in length from the first row; make all equally long"
                    ));
                }
                let pixels: Vec<_> = rows.iter().flatten().map(|pixel| pixel.0).collect();
                Picture::new([width as u32, rows.len() as u32], pixels)
            }
            _ => return Err(format!("{path} needs exactly one of `recipe`, `picture` and `pixels`")),
        };
        picture.center = pair(path, "center", self.center)?.map_or(picture.center, |center| center.map(|at| at.0));
        picture.tiles_per_pixel = self.tiles_per_pixel.unwrap_or(picture.tiles_per_pixel);
        picture.range = pair(path, "range", self.range)?;
        picture.outside = self.outside;
        picture.fade = self.fade.unwrap_or(picture.fade);
        Ok(picture.into())
    }

    fn new(guide: &Guide) -> Option<Self> {
        match guide {
            Guide::Function(_) => None,
            Guide::Recipe(recipe) => Some(Self { recipe: Some(recipe.clone()), ..Self::default() }),
            Guide::Picture(picture) => {
                let rows = picture.pixels.chunks((picture.size[0] as usize).max(1));
                Some(Self {
                    recipe: None,
                    picture: picture.file.clone(),
                    pixels: picture
                        .file
                        .is_none()
                        .then(|| rows.map(|row| row.iter().copied().map(Whole).collect()).collect()),
                    center: Some(picture.center.map(Whole).into()),
                    tiles_per_pixel: Some(picture.tiles_per_pixel),
                    range: picture.range.map(Into::into),
                    outside: picture.outside,
                    fade: Some(picture.fade),
                })
            }
        }
    }
}
