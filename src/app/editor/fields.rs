//! The controls of the form, each for one value.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use toml::Value;

use super::style::dim;
use super::widgets::row;
use crate::level::draft::names;
use crate::script::Param;
use crate::source;

/// A new value, or `Some(None)` to go back to the script's own.
pub(super) fn param_field(ui: &mut Ui, param: &Param, own: Option<&Value>) -> Option<Option<Value>> {
    let value = own.unwrap_or(&param.default);
    let range = param.min.unwrap_or(-1e15)..=param.max.unwrap_or(1e15);
    let usual = match &param.default {
        Value::Boolean(is_on) => (if *is_on { "on" } else { "off" }).to_owned(),
        Value::String(choice) if !param.choices.is_empty() => names::plain(choice),
        other => other.to_string(),
    };
    let (name, help) = (names::plain(&param.name), format!("By default {usual}"));
    let shown = match param.default {
        Value::Float(_) => source::number(value).map_or(value.clone(), Value::Float),
        _ => value.clone(),
    };
    let mut new = row(ui, &name, &help, |ui| {
        let is_reset = resetter(ui, own.is_some());
        let new = match &param.default {
            Value::Integer(_) | Value::Float(_) => number(ui, &shown, range.clone()),
            Value::Boolean(_) => {
                let is_on = value.as_bool().unwrap_or_default();
                let switch = egui::Button::new(if is_on { "On" } else { "Off" }).selected(is_on);
                ui.add_sized(ui.spacing().interact_size, switch).clicked().then(|| (!is_on).into())
            }
            Value::String(_) if !param.choices.is_empty() => {
                let choices =
                    Vec::from_iter(param.choices.iter().map(|choice| (choice.as_str(), names::plain(choice))));
                menu(ui, &names::plain(value.as_str().unwrap_or("?")), &choices).map(Value::from)
            }
            Value::String(_) => {
                let mut text = value.as_str().unwrap_or_default().to_owned();
                ui.add(TextEdit::singleline(&mut text).desired_width(90.0)).changed().then(|| text.into())
            }
            _ => literal(ui, value),
        };
        is_reset.then_some(None).or(new.map(Some))
    });
    param.help.iter().for_each(|help| drop(ui.label(dim(help))));
    if let (Some(mut at), Some(_), Some(_)) = (source::number(value), param.min, param.max) {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = 14.0;
        let slider = Slider::new(&mut at, range).show_value(false).clamping(SliderClamping::Edits);
        let slider = if param.default.is_integer() { slider.integer() } else { slider.max_decimals(2) };
        new = new.or(ui.add(slider).changed().then(|| Some(tidy(at))));
    }
    ui.add_space(4.0);
    new
}

/// Any value, typed as TOML. What is half typed is kept until it makes sense.
fn literal(ui: &mut Ui, value: &Value) -> Option<Value> {
    let id = ui.id().with("literal");
    let typing = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typing.unwrap_or_else(|| value.to_string());
    let is_changed = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(110.0)).changed();
    let new = text.parse().ok().filter(|_| is_changed);
    ui.data_mut(|data| data.insert_temp(id, text));
    new
}

/// A whole number stays whole. One that is out of range is shown as it is until it is changed.
pub(super) fn number(ui: &mut Ui, value: &Value, range: RangeInclusive<f64>) -> Option<Value> {
    let old = source::number(value).unwrap_or_default();
    let (mut new, decimals, speed) = if value.is_float() { (old, 3, 0.02) } else { (old, 0, 0.1) };
    let field = DragValue::new(&mut new).range(range).clamp_existing_to_range(false).max_decimals(decimals);
    let field = field.custom_formatter(|number, _| ((number * 1000.0).round() / 1000.0).to_string());
    let is_changed = ui.add(field.speed((old.abs() / 200.0).max(speed))).changed();
    (is_changed && new != old).then(|| tidy(if value.is_float() { new } else { new.round() }))
}

fn tidy(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

pub(super) fn remover(ui: &mut Ui) -> bool {
    ui.add(egui::Button::new("×").frame_when_inactive(false)).on_hover_text("Remove").clicked()
}

pub(super) fn resetter(ui: &mut Ui, is_set: bool) -> bool {
    let button = egui::Button::new("×").frame_when_inactive(false);
    ui.add_visible(is_set, button).on_hover_text("Back to the script's own").clicked()
}

/// A win rate.
pub(super) fn share(ui: &mut Ui, name: &str, share: &mut f64) {
    let mut percent = (100.0 * *share).round() as u32;
    row(ui, name, "The share of its games that the greedy bot should win", |ui| {
        ui.add(DragValue::new(&mut percent).range(1..=100).suffix("%"));
        ui.spacing_mut().slider_width = 170.0;
        ui.add(Slider::new(&mut percent, 1..=100).show_value(false));
    });
    *share = f64::from(percent) / 100.0;
}

/// A button for each choice, in a row that is laid out from the right.
pub(super) fn either<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, choices: &[(T, &str)]) {
    for &(choice, name) in choices.iter().rev() {
        if ui.add(egui::Button::new(name).selected(choice == *chosen)).clicked() {
            *chosen = choice;
        }
    }
}

pub(super) fn adder<T: Copy>(ui: &mut Ui, what: &str, items: &[(T, String)]) -> Option<T> {
    if items.is_empty() { None } else { ui.push_id(what, |ui| menu(ui, &format!("+ {what}"), items)).inner }
}

/// Each item comes with its label.
pub(super) fn menu<T: Copy>(ui: &mut Ui, shown: &str, items: &[(T, String)]) -> Option<T> {
    let labels = Vec::from_iter(items.iter().map(|(_, label)| label.as_str()));
    combo_box(ui, shown, &labels).map(|place| items[place].0)
}

/// Gives the place of the label that was clicked. Not generic, so that egui's popup is compiled once.
fn combo_box(ui: &mut Ui, shown: &str, labels: &[&str]) -> Option<usize> {
    let list = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let mut chosen = None;
        for (place, &label) in labels.iter().enumerate() {
            if ui.selectable_label(label == shown, label).clicked() {
                chosen = Some(place);
            }
        }
        chosen
    };
    ComboBox::from_id_salt("menu").selected_text(shown).width(0.0).height(280.0).show_ui(ui, list).inner.flatten()
}
