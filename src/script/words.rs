//! What a script's words give away, noted as the parser reads them. Unlike a walk of the tree, that can miss none.

use std::collections::BTreeMap;

use rhai::Token;

use super::bulk::CALLERS;
use super::declare::MAX_NAME;
use crate::engine::{HookUses, Use};

#[derive(Default)]
pub(super) struct Words {
    /// What the functions may read or do beyond the board. Every doubt is settled towards "may".
    pub uses: HookUses,
    /// How often each name and each short text stands in the code.
    counts: BTreeMap<Word, usize>,
    /// The last few, the newest last.
    recent: [Word; 4],
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Name(String),
    Text(String),
    Dot,
    Open,
    Close,
    #[default]
    Other,
}

impl Words {
    pub fn note(&mut self, token: &Token) {
        let word = match token {
            Token::Comment(_) => return,
            Token::Identifier(name) | Token::Reserved(name) => Word::Name(name.to_string()),
            Token::StringConstant(text) => Word::Text(text.chars().take(MAX_NAME + 1).collect()),
            Token::Period | Token::Elvis => Word::Dot,
            Token::LeftParen => Word::Open,
            Token::RightParen => Word::Close,
            _ => Word::Other,
        };
        if let Word::Name(_) | Word::Text(_) = word {
            *self.counts.entry(word.clone()).or_default() += 1;
        }
        self.recent.rotate_left(1);
        self.recent[3] = word;
        let named = match &self.recent {
            [Word::Name(function), Word::Open, Word::Text(name), Word::Close] if function == "Fn" => Some(name),
            // A pointer whose name is put together as the script runs could be to anything.
            [Word::Name(function), Word::Open, ..] if function == "Fn" => None,
            [.., Word::Dot, Word::Name(name)] => Some(name),
            [_, Word::Name(function), Word::Open, Word::Text(name)] if CALLERS.contains(&function.as_str()) => {
                Some(name)
            }
            // `counter("x", 0)` is the declaration, and `counter(g, "x")` the query.
            [_, Word::Name(_), Word::Open, Word::Text(_)] => return,
            [_, Word::Name(name), Word::Open, _] => Some(name),
            _ => return,
        };
        let used = Use::ALL.into_iter().filter(|used| named.is_none_or(|name| name == used.name()));
        used.for_each(|used| self.uses.insert(used));
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.counts.contains_key(&Word::Text(text.to_owned()))
    }

    /// Whether a function's name stands anywhere but in its definition.
    pub fn mentions(&self, function: &str) -> bool {
        self.has_text(function) || self.counts.get(&Word::Name(function.to_owned())) > Some(&1)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;
    use crate::script::budget::Budget;
    use crate::script::sandbox;

    fn reads_counters(code: &str) -> bool {
        let words = Rc::new(RefCell::new(Words::default()));
        sandbox::engine(Rc::new(Budget::new()), words.clone()).compile(format!("fn hook(g) {{ {code}\n}}")).unwrap();
        words.borrow().uses.has(Use::Counters)
    }

    #[test]
    fn a_query_is_seen_however_it_is_written() {
        let uses = [
            r#"g.counter("a")"#,
            r#"g?.counter("a")"#,
            r#"g. /* why */ counter("a").abs()"#,
            r#"counter(g, "a")"#,
            r#"g.set_counter("b", g.counter("a"))"#,
            r#"g.cells().filter(|at| at.x > g.counter("a")).len()"#,
            r#"g.cells()[g.counter("a")].x"#,
            r#"switch 1 { 0 if g.counter("a") > 1 => 1, _ => 2 }"#,
            r#"switch 1 { 0..5 => g.counter("a") }"#,
            r#"loop { break g.counter("a"); }"#,
            r#"`${#{ a: [g.counter("a")] }}`"#,
            r#"g.call(Fn("counter"), "a")"#,
            r#"g.call(Fn("coun" + "ter"), "a")"#,
            r#"["a"].reduce("counter", g)"#,
        ];
        uses.into_iter().for_each(|code| assert!(reads_counters(code), "{code}"));
        let others = [r#"counter("a", 0);"#, r#"g.set_counter("a", 1)"#, r#"// g.counter("a")"#, "g.counters"];
        others.into_iter().for_each(|code| assert!(!reads_counters(code), "{code}"));
    }
}
