//! Actions as scripts see them: the arguments of a hook, the items of a list, and a hint.

use rhai::{Dynamic, Map};

use super::values::{self, FromScript, list};
use crate::engine::{Action, Arguments, Input, Line, NO_ANSWER, Takes};
use crate::grid::Pos;
use crate::source::Diagnostic;

/// Gives `call` the values that follow `g`.
pub(super) fn with_values<T>(arguments: Arguments<'_>, call: impl FnOnce(&mut [Dynamic]) -> T) -> T {
    let cells = |cells: &[Pos]| list(cells.iter().copied()).into();
    match arguments {
        Arguments::Cell(at) => call(&mut [at.into()]),
        Arguments::Pair(from, to) | Arguments::Span(from, to) => call(&mut [from.into(), to.into()]),
        Arguments::Slot(tray, slot, at) => call(&mut [tray.into(), (slot as i64).into(), at.into()]),
        Arguments::Direction(dir) => call(&mut [dir.name().into()]),
        Arguments::Line(line, by) => {
            let (name, number) = line.name_and_number();
            call(&mut [name.into(), i64::from(number).into(), i64::from(by).into()])
        }
        Arguments::Path(path) | Arguments::Stroke(path) => call(&mut [cells(path)]),
        Arguments::Answer(NO_ANSWER, written) => call(&mut ["".into(), cells(written)]),
        Arguments::Button(name) => call(&mut [name.into()]),
        Arguments::Booster(name, targets) | Arguments::Answer(name, targets) => {
            call(&mut [name.into(), cells(targets)])
        }
    }
}

/// The actions of the list that `function` gave.
pub(super) fn read_list(answer: &Dynamic, input: Input, function: &str) -> Result<Vec<Action>, Diagnostic> {
    let takes = input.kind().takes;
    let wrong = |verb: &str, value: &Dynamic| {
        let what = values::shown(value).ok().filter(|_| value.is_array()).unwrap_or_else(|| values::describe(value));
        let example = takes.example().parts().map(|(_, arguments)| with_values(arguments, |values| written(values)));
        Diagnostic::error(format!("`{function}` must return a list of actions, but it {verb} {}", what))
            .help(format!("write them as in `[{}]`", example.unwrap_or_default()))
    };
    let items = answer.as_array_ref().map_err(|_| wrong("gives", answer))?;
    items.iter().map(|item| read(item, takes).ok_or_else(|| wrong("has", item))).collect()
}

fn read(item: &Dynamic, takes: Takes) -> Option<Action> {
    let (parts, whole) = (item.as_array_ref().ok(), |value| i32::try_from(i64::from_script(value)?).ok());
    Some(match (takes, parts.as_ref().map(|parts| parts.as_slice())) {
        (Takes::Cell(action), None) => action(Pos::from_script(item)?),
        (Takes::Pair(action) | Takes::Span(action), Some([from, to])) => {
            action(Pos::from_script(from)?, Pos::from_script(to)?)
        }
        (Takes::Slot(action), Some([tray, slot, at])) => {
            action(String::from_script(tray)?, whole(slot)?.try_into().ok()?, Pos::from_script(at)?)
        }
        (Takes::Direction(action), None) => action(values::direction(&String::from_script(item)?).ok()?),
        (Takes::Line(action), Some([line, number, by])) => {
            action(Line::named(&String::from_script(line)?, whole(number)?)?, whole(by)?)
        }
        (Takes::Path(action), Some(_)) => action(Vec::from_script(item)?),
        (Takes::Answer(action), Some([tile, cells])) => {
            let name = Some(String::from_script(tile)?).filter(|name| !name.is_empty());
            action(name.unwrap_or_else(|| NO_ANSWER.to_owned()), Vec::from_script(cells)?)
        }
        (Takes::Button(action), None) => action(String::from_script(item)?),
        _ => return None,
    })
}

/// The arguments of an action, as a script would write them in a list.
fn written(values: &[Dynamic]) -> String {
    let one = |value: &Dynamic| match (Pos::from_script(value), value.as_array_ref()) {
        (Some(Pos { x, y }), _) => format!("pos({x}, {y})"),
        (_, Ok(items)) => written(&items),
        _ => values::written(value),
    };
    match values {
        [value] => one(value),
        _ => format!("[{}]", values.iter().map(one).collect::<Vec<_>>().join(", ")),
    }
}

/// The action and the reason that a hint function gave.
pub(super) fn read_hint(answer: &Dynamic, function: &str) -> Result<Option<(Action, Option<String>)>, Diagnostic> {
    if answer.is_unit() {
        return Ok(None);
    }
    let mut fields = Map::from_script(answer).unwrap_or_else(|| Map::from([("action".into(), answer.clone())]));
    let (action, why) = (fields.remove("action").unwrap_or_default(), fields.remove("why"));
    let as_in = "return it as in #{ action: \"tap 2,3\", why: \"A sentence.\" }";
    if let Some(key) = fields.keys().next() {
        return Err(Diagnostic::error(format!("a hint has no field `{key}`")).help(as_in));
    }
    let text: String =
        values::read(&action, &format!("the action of `{function}`")).map_err(|error| error.help(as_in))?;
    Ok(Some((text.parse()?, why.as_ref().map(values::shown).transpose()?)))
}
