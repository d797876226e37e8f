//! Registering functions together with their documentation.

use rhai::{FuncRegistration, Module, RhaiNativeFunc, Variant};

/// One function that scripts can call.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// The heading that the reference lists it under.
    pub section: &'static str,
    /// Such as `g.count(tile: String) -> int`. A property has no brackets.
    pub signature: &'static str,
    pub doc: &'static str,
}

pub(super) struct Parameter {
    pub name: &'static str,
    pub kind: &'static str,
    pub is_optional: bool,
}

impl Entry {
    fn head(&self) -> &'static str {
        self.signature.split(['(', ' ']).next().unwrap_or_default()
    }

    pub fn name(&self) -> &'static str {
        self.head().rsplit('.').next().unwrap_or_default()
    }

    /// What stands before the dot, such as `g`.
    pub fn receiver(&self) -> Option<&'static str> {
        Some(self.head().split_once('.')?.0)
    }

    pub fn is_property(&self) -> bool {
        !self.signature.contains('(')
    }

    pub fn parameters(&self) -> impl Iterator<Item = Parameter> + use<> {
        let inside = self.signature.split(['(', ')']).nth(1).unwrap_or_default();
        inside.split(", ").filter_map(|text| text.split_once(": ")).map(|(name, kind)| Parameter {
            name: name.trim_end_matches('?'),
            kind,
            is_optional: name.ends_with('?'),
        })
    }

    pub fn result(&self) -> Option<&'static str> {
        Some(self.signature.split_once(" -> ")?.1)
    }
}

#[derive(Default)]
pub(super) struct Api {
    pub module: Module,
    pub entries: Vec<Entry>,
    section: &'static str,
}

impl Api {
    /// The functions that are added next stand under this heading.
    pub fn section(&mut self, heading: &'static str) -> &mut Self {
        self.section = heading;
        self
    }

    pub fn add<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Self {
        self.entries.push(Entry { section: self.section, signature, doc });
        self.overload(function)
    }

    /// Another form of the function that was added last, which its entry describes.
    pub fn overload<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Self {
        if let Some(entry) = self.entries.last() {
            let registration = match entry.is_property() {
                false => FuncRegistration::new(entry.name()),
                true => FuncRegistration::new_getter(entry.name()),
            };
            registration.set_into_module(&mut self.module, function);
        }
        self
    }

    /// An operator or a conversion, which needs no entry.
    pub fn unlisted<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Self {
        FuncRegistration::new(name).set_into_module(&mut self.module, function);
        self
    }
}
