//! Registering functions together with their documentation.

use rhai::{FuncRegistration, Module, RhaiNativeFunc, Variant};

/// One function that scripts can call.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Such as `g.count(tile: String) -> int`. A property has no brackets.
    pub signature: &'static str,
    pub doc: &'static str,
}

impl Entry {
    pub fn name(&self) -> &'static str {
        let head = self.signature.split(['(', ' ']).next().unwrap_or_default();
        head.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Default)]
pub(super) struct Api {
    pub module: Module,
    pub entries: Vec<Entry>,
}

impl Api {
    pub fn add<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Self {
        self.entries.push(Entry { signature, doc });
        self.overload(function)
    }

    /// Another form of the function that was added last, which its entry describes.
    pub fn overload<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Self {
        if let Some(entry) = self.entries.last() {
            let registration = match entry.signature.contains('(') {
                true => FuncRegistration::new(entry.name()),
                false => FuncRegistration::new_getter(entry.name()),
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
