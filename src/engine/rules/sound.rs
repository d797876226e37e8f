//! The sound effects that a script or a screen can ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sound {
    /// A button.
    Click,
    /// A tile picked up, or added to a path.
    Select,
    Swap,
    Refuse,
    /// A group clears. The pitch climbs with the wave, counted from 0.
    Clear(u8),
    Blast,
    /// Falling tiles come to rest.
    Land,
    Merge,
    /// A step or a slide.
    Move,
    Collect,
    Shuffle,
    Undo,
    Hint,
    /// Time is running out.
    Tick,
    /// A star is awarded, counted from 0.
    Star(u8),
    Win,
    Lose,
    /// One of the game's own, by its place in [`Presentation::sounds`](super::Presentation::sounds).
    Own(u16),
}

impl Sound {
    /// Those that a script can ask for.
    pub const NAMED: [(&str, Self); 17] = [
        ("click", Self::Click),
        ("select", Self::Select),
        ("swap", Self::Swap),
        ("refuse", Self::Refuse),
        ("clear", Self::Clear(0)),
        ("blast", Self::Blast),
        ("land", Self::Land),
        ("merge", Self::Merge),
        ("move", Self::Move),
        ("collect", Self::Collect),
        ("shuffle", Self::Shuffle),
        ("undo", Self::Undo),
        ("hint", Self::Hint),
        ("tick", Self::Tick),
        ("star", Self::Star(0)),
        ("win", Self::Win),
        ("lose", Self::Lose),
    ];

    /// `None` for one of the game's own.
    pub fn name(self) -> Option<&'static str> {
        let is_alike = |named: &Self| std::mem::discriminant(named) == std::mem::discriminant(&self);
        Self::NAMED.iter().find(|(_, named)| is_alike(named)).map(|&(name, _)| name)
    }
}
