//! `tilewright.toml` and `pack.toml`: what a folder is called, and the theme and player rules that it hands down.

use std::sync::Arc;

use super::document::{Field, Table};
pub(crate) use super::keys::{GAME_FILE, PACK_FILE};
use super::keys::{GAME_KEYS, PACK_KEYS};
use super::player::PlayerRules;
use super::recipe::Recipe;
use super::syntax;
use super::theme::{Asset, Reader, Sprite, Theme};
use crate::script::Assets;
use crate::source::{Diagnostic, Diagnostics, Location, Place, printable};

/// How many folders below its game a level may lie.
pub(super) const DEEPEST_PACK: usize = 4;
/// The newest format that this version reads.
const FORMAT: i64 = 1;

/// All that the game's file and the pack's say of one folder. What is wrong in them is left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Manifest {
    pub game: Option<GameInfo>,
    pub pack: PackInfo,
    pub theme: Arc<Theme>,
    pub player: PlayerRules,
    /// Those that it was read from.
    pub files: Vec<Location>,
    pub errors: Diagnostics,
}

#[derive(Clone, Debug)]
pub(crate) struct GameInfo {
    pub file: Location,
    pub title: String,
    pub author: String,
    pub description: String,
    pub icon: Option<Sprite>,
    /// The name of its saves, if the author gives one.
    pub id: Option<String>,
    /// The folders of its packs, if it lists them.
    pub packs: Option<Vec<(String, Place)>>,
    /// Texts for the player to read, such as the licence of a font.
    pub notices: Vec<Asset>,
    /// Each pack is locked until the one before it is won.
    pub in_order: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PackInfo {
    pub title: Option<String>,
    pub description: String,
    /// The heading that it stands under on the home page.
    pub kind: String,
    pub order: Option<i64>,
    /// It is kept off the menu.
    pub is_unlisted: bool,
    /// Its levels are played for a high score.
    pub is_endless: bool,
    /// These take turns as the puzzle of the day.
    pub daily: Vec<Recipe>,
    pub new_puzzles: Vec<Recipe>,
}

/// In release 0.1 a level could have this name, and such a one is still a level.
pub(crate) fn is_game_file(file: &Location) -> bool {
    let has_rules = |source| syntax::parse(source).is_ok_and(|root| root.get_ref().get("rules").is_some());
    file.file_name() == GAME_FILE && file.is_file() && !file.read_text().as_ref().is_ok_and(has_rules)
}

impl Manifest {
    /// That of the folder in which `file` lies.
    pub fn beside(file: &Location) -> Self {
        let mut manifest = Self::default();
        let mut above = (0..=DEEPEST_PACK).map(|up| file.beside(&format!("{}{GAME_FILE}", "../".repeat(up))));
        if let Some(game) = above.find(is_game_file) {
            manifest.read(&game, &GAME_KEYS, Self::read_game);
        }
        if let Some(pack) = Some(file.beside(PACK_FILE)).filter(Location::is_file) {
            manifest.read(&pack, &PACK_KEYS, Self::read_pack);
        }
        manifest
    }

    /// This, with a level's own `[theme]` laid over it. A mistake there spoils the look, and not the level.
    pub(super) fn under(mut self, theme: Option<&Field<'_>>) -> Self {
        if let Some(table) = theme {
            self.files.push(table.place().source.location.clone());
            self.read_theme(table);
        }
        self
    }

    fn read_theme(&mut self, table: &Field<'_>) {
        Arc::make_mut(&mut self.theme).read(table, &self.files[0].beside("."), &mut self.errors);
    }

    /// What the scripts of this folder may name.
    pub fn assets(&self) -> Assets {
        self.theme.assets(self.game.as_ref().map(|game| game.file.beside(".")))
    }

    /// Every file that it is made of or names.
    pub fn needs(&self) -> impl Iterator<Item = &Location> {
        let of_game = self.game.iter().flat_map(|game| game.icon.iter().map(|icon| &icon.asset).chain(&game.notices));
        let of_game = of_game.map(|asset| &asset.file);
        let templates = self.pack.daily.iter().chain(&self.pack.new_puzzles).map(|recipe| &recipe.template);
        self.files.iter().chain(self.theme.files()).chain(of_game).chain(templates)
    }

    fn read(&mut self, file: &Location, known: &[&str], read_own: fn(&mut Self, &Table<'_>, &Place)) {
        self.files.push(file.clone());
        let Some(source) = self.errors.keep(file.read_text()) else { return };
        let Some(document) = self.errors.keep(syntax::parse(&source)) else { return };
        let root = Field::root(&source, &document);
        if known.contains(&"format") && self.errors.keep(root.check_format("game", FORMAT)).is_none() {
            return;
        }
        let keys = root.table(known, &mut self.errors);
        self.player = self.player.under(keys.get("player"), &mut self.errors);
        keys.get("theme").inspect(|table| self.read_theme(table));
        keys.get("words").inspect(|table| Arc::make_mut(&mut self.theme).words.read(table, &mut self.errors));
        read_own(self, &keys, &source.place(0..0));
    }

    fn read_game(&mut self, keys: &Table<'_>, start: &Place) {
        let (file, found) = (start.source.location.clone(), &mut self.errors);
        let reader = Reader { folder: &file.beside("."), pixel_art: self.theme.pixel_art };
        if keys.get("title").is_none() {
            let error = Diagnostic::error("the game has no `title`").at(start);
            found.push(error.help("add a line such as `title = \"My Game\"`, above the first `[table]`"));
        }
        let folder = |field: &Field<'_>| Ok((field.text()?.trim().to_owned(), field.place()));
        self.game = Some(GameInfo {
            title: keys.read("title", found, name).unwrap_or_default(),
            author: keys.read("author", found, Field::line).unwrap_or_default(),
            description: keys.read("description", found, paragraph).unwrap_or_default(),
            icon: keys.read("icon", found, |field| reader.sprite(field)),
            id: keys.read("id", found, name),
            packs: keys.read("packs", found, |field| field.each(folder)),
            notices: keys.read("notices", found, |field| field.each(|item| reader.asset(item))).unwrap_or_default(),
            in_order: self.player.in_order,
            file,
        });
    }

    fn read_pack(&mut self, keys: &Table<'_>, _: &Place) {
        let found = &mut self.errors;
        self.pack = PackInfo {
            title: keys.read("title", found, paragraph),
            description: keys.read("description", found, paragraph).unwrap_or_default(),
            kind: keys.read("kind", found, Field::line).unwrap_or_default(),
            order: keys.read("order", found, Field::integer),
            is_unlisted: keys.read("listed", found, Field::flag) == Some(false),
            is_endless: keys.read("endless", found, Field::flag).unwrap_or(false),
            daily: keys.read("daily", found, |field| field.each(Recipe::read)).unwrap_or_default(),
            new_puzzles: keys.read("new_puzzles", found, |field| field.each(Recipe::read)).unwrap_or_default(),
        };
    }
}

fn paragraph(field: &Field<'_>) -> Result<String, Diagnostic> {
    field.text().map(printable)
}

fn name(field: &Field<'_>) -> Result<String, Diagnostic> {
    Some(field.line()?).filter(|name| !name.is_empty()).ok_or_else(|| field.error(format!("`{}` is empty", field.key)))
}
