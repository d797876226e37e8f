//! A theme with its files opened: the colours, fonts, backdrop and words in which a canvas draws.

use std::sync::{Arc, OnceLock};

use super::Picture;
use super::canvas::Typefaces;
use super::picture::Loader;
use super::theme::Palette;
use crate::level::Words;
use crate::level::theme::Theme;
use crate::source::{Diagnostic, Diagnostics};

#[derive(Default)]
pub(crate) struct Skin {
    pub theme: Arc<Theme>,
    pub colours: Palette,
    pub typefaces: Arc<Typefaces>,
    /// It is decoded when it is first wanted, which for a thumbnail is never.
    backdrop: OnceLock<Option<Picture>>,
}

impl Skin {
    /// A file that cannot be used is left out. [`Self::problems`] tells why.
    pub fn of(theme: &Arc<Theme>) -> Arc<Self> {
        let typefaces = Typefaces::of(theme, &mut Diagnostics::default());
        Arc::new(Self { theme: theme.clone(), colours: Palette::of(theme), typefaces, backdrop: OnceLock::new() })
    }

    /// Tries every picture and font of a theme.
    pub fn problems(theme: &Theme) -> Diagnostics {
        let (mut found, mut loader) = (Diagnostics::default(), Loader::default());
        for sprite in theme.pictures() {
            found.keep(loader.sprite(sprite));
            loader.warnings.drain(..).for_each(|it| found.push(Diagnostic::warning(it).at(&sprite.asset.place)));
        }
        Typefaces::of(theme, &mut found);
        found
    }

    pub fn words(&self) -> &Words {
        &self.theme.words
    }

    pub fn backdrop(&self) -> Option<&Picture> {
        self.backdrop.get_or_init(|| Loader::default().sprite(self.theme.backdrop.as_ref()?).ok()).as_ref()
    }
}
