//! The terminal itself: lines of coloured text out, and keys in.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, DisableFocusChange, EnableFocusChange, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::{Attribute, Color, Print, SetAttribute, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

use crate::host::native::interrupt;
use crate::source::{Diagnostic, one_line};
use crate::view::{Colour, Key, Modifiers};

/// A signal does not end the wait for a key.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

/// A run of text in one style. With no colour it has the terminal's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Span {
    pub text: String,
    pub ink: Option<Colour>,
    pub ground: Option<Colour>,
    pub bold: bool,
    pub underlined: bool,
}

impl Span {
    /// Text from a level cannot send the terminal commands.
    pub fn plain(text: impl AsRef<str>) -> Self {
        Self { text: one_line(text.as_ref()), ..Self::default() }
    }

    pub fn inked(text: impl AsRef<str>, ink: Colour) -> Self {
        Self { ink: Some(ink), ..Self::plain(text) }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

pub(super) type Row = Vec<Span>;

pub(super) enum TerminalEvent {
    Key(Key, Modifiers),
    FocusLost,
    /// Ctrl+C, or a signal to end.
    Interrupt,
}

/// Has the whole terminal for as long as it lives, and gives it back as it was, even in a panic.
pub(super) struct Screen {
    shown: Vec<Row>,
    has_true_colour: bool,
}

impl Screen {
    pub fn open() -> Result<Self, Diagnostic> {
        interrupt::on_interruption_or_termination(|| {});
        terminal::enable_raw_mode().map_err(terminal_error)?;
        let has_true_colour = std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        let screen = Self { shown: Vec::new(), has_true_colour };
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            Clear(ClearType::All),
            DisableLineWrap,
            cursor::Hide,
            EnableFocusChange
        )
        .map_err(terminal_error)?;
        Ok(screen)
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
    }

    /// Writes only the rows that have changed.
    pub fn show(&mut self, mut rows: Vec<Row>) -> Result<(), Diagnostic> {
        rows.resize(self.size().1, Row::new());
        let mut bytes = Vec::new();
        for (y, row) in (0..).zip(&rows).filter(|&(y, row)| self.shown.get(usize::from(y)) != Some(row)) {
            self.write_row(&mut bytes, y, row).map_err(terminal_error)?;
        }
        self.shown = rows;
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()).map_err(terminal_error)
    }

    fn write_row(&self, out: &mut Vec<u8>, y: u16, row: &Row) -> io::Result<()> {
        queue!(out, cursor::MoveTo(0, y), Clear(ClearType::CurrentLine))?;
        for Span { text, ink, ground, bold, underlined } in row {
            ink.map_or(Ok(()), |ink| queue!(out, SetForegroundColor(self.colour(ink))))?;
            ground.map_or(Ok(()), |ground| queue!(out, SetBackgroundColor(self.colour(ground))))?;
            if *bold {
                queue!(out, SetAttribute(Attribute::Bold))?;
            }
            if *underlined {
                queue!(out, SetAttribute(Attribute::Underlined))?;
            }
            queue!(out, Print(text), SetAttribute(Attribute::Reset))?;
        }
        Ok(())
    }

    fn colour(&self, colour: Colour) -> Color {
        let [r, g, b, _] = colour.to_bytes();
        if self.has_true_colour {
            return Color::Rgb { r, g, b };
        }
        // The 256 colours have a cube whose levels are 0, 95, 135 and so on, and a finer run of greys.
        let level = |part: u8| if part < 48 { 0 } else { (part.saturating_sub(35) / 40).max(1) };
        match r.max(g).max(b) {
            brightest @ ..100 => Color::AnsiValue(232 + (brightest / 2 + r.min(g).min(b) / 2) / 10),
            _ => Color::AnsiValue(16 + 36 * level(r) + 6 * level(g) + level(b)),
        }
    }

    /// Waits for a key, for ever if there is no limit.
    pub fn next_event(&mut self, limit: Option<Duration>) -> Result<Option<TerminalEvent>, Diagnostic> {
        let began = Instant::now();
        loop {
            if interrupt::is_raised() {
                return Ok(Some(TerminalEvent::Interrupt));
            }
            let left = limit.map_or(Duration::MAX, |limit| limit.saturating_sub(began.elapsed()));
            match event::poll(left.min(LONGEST_WAIT)).map_err(terminal_error)? {
                true => break,
                false if left <= LONGEST_WAIT => return Ok(None),
                false => {}
            }
        }
        let press = match event::read().map_err(terminal_error)? {
            Event::Key(press) if press.kind != KeyEventKind::Release => press,
            Event::FocusLost => return Ok(Some(TerminalEvent::FocusLost)),
            Event::Resize(..) => {
                self.shown.clear();
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let [shift, control, alt] =
            [KeyModifiers::SHIFT, KeyModifiers::CONTROL, KeyModifiers::ALT].map(|key| press.modifiers.contains(key));
        let key = match press.code {
            KeyCode::Char('c' | 'd' | 'q') if control => return Ok(Some(TerminalEvent::Interrupt)),
            KeyCode::Char(' ') => Key::Space,
            KeyCode::Char(typed) => Key::Char(typed.to_lowercase().next().unwrap_or(typed)),
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Enter => Key::Enter,
            KeyCode::Esc => Key::Escape,
            KeyCode::Tab => Key::Tab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Delete => Key::Delete,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::F(number) => Key::Function(number),
            _ => return Ok(None),
        };
        Ok(Some(TerminalEvent::Key(key, Modifiers { shift, control, alt })))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        execute!(io::stdout(), DisableFocusChange, cursor::Show, EnableLineWrap, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

fn terminal_error(error: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot use the terminal: {error}"))
}

/// Breaks text into lines of at most `width` characters, at spaces where it can.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && line.chars().count() + word.trim_end().chars().count() > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines
}
