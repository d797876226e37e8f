//! Registering functions together with their documentation.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Dynamic, FuncRegistration, Module, NativeCallContext, RhaiFunc, RhaiNativeFunc, Variant};

use super::errors::raise;
use super::method::{IntoMethod, Method};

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

/// The generic methods are compiled for each function that is registered, so they only erase its type.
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

    /// A method or a property of an `S`.
    pub fn add<S: Variant + Clone, Signature>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        method: impl IntoMethod<S, Signature>,
    ) -> &mut Self {
        let method = method.into_method();
        self.list(signature, doc).insert_method(method)
    }

    /// Another form of the method that was added last, which its entry describes.
    pub fn overload<S: Variant + Clone, Signature>(&mut self, method: impl IntoMethod<S, Signature>) -> &mut Self {
        let method = method.into_method();
        self.insert_method(method)
    }

    /// Any function that Rhai's own adapter takes. It costs more to compile than a [`Method`].
    pub fn add_plain<A: 'static, const N: usize, const X: bool, R: 'static, const F: bool>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F>,
    ) -> &mut Self {
        let (types, function) = adapted(function);
        self.list(signature, doc).insert(&types, function)
    }

    pub fn overload_plain<A: 'static, const N: usize, const X: bool, R: 'static, const F: bool>(
        &mut self,
        function: impl RhaiNativeFunc<A, N, X, R, F>,
    ) -> &mut Self {
        let (types, function) = adapted(function);
        self.insert(&types, function)
    }

    /// An operator or a conversion, which needs no entry.
    pub fn unlisted<A: 'static, const N: usize, const X: bool, R: 'static, const F: bool>(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F>,
    ) -> &mut Self {
        let (types, function) = adapted(function);
        self.insert_named(name, &types, function)
    }

    /// Adds an entry, whose forms are inserted next.
    pub fn list(&mut self, signature: &'static str, doc: &'static str) -> &mut Self {
        self.entries.push(Entry { section: self.section, signature, doc });
        self
    }

    pub fn last_entry(&self) -> &Entry {
        self.entries.last().expect("a function is listed before its forms are inserted")
    }

    /// Registers a form of the function that was listed last.
    pub fn insert(&mut self, types: &[TypeId], function: RhaiFunc) -> &mut Self {
        let entry = self.last_entry();
        if !entry.is_property() {
            return self.insert_named(entry.name(), types, function);
        }
        FuncRegistration::new_getter(entry.name()).set_into_module_raw(&mut self.module, types, function);
        self
    }

    fn insert_named(&mut self, name: &str, types: &[TypeId], function: RhaiFunc) -> &mut Self {
        FuncRegistration::new(name).set_into_module_raw(&mut self.module, types, function);
        self
    }

    #[inline(never)]
    fn insert_method<S: Variant + Clone>(&mut self, method: Method<S>) -> &mut Self {
        let types = [&[TypeId::of::<S>()], method.types].concat();
        let func = Rc::new(move |_: Option<NativeCallContext<'_>>, arguments: &mut [&mut Dynamic]| {
            let (receiver, rest) = arguments.split_first_mut().expect("Rhai passes the receiver first");
            let mut receiver = receiver.write_lock::<S>().expect("Rhai has checked the receiver's type");
            method.call(&mut receiver, rest).map_err(raise)
        });
        self.insert(&types, RhaiFunc::Method { func, has_context: false, is_pure: true, is_volatile: false })
    }
}

/// The types of a function's parameters, and the function as Rhai calls it: pure, and not volatile.
fn adapted<A: 'static, const N: usize, const X: bool, R: 'static, const F: bool, T: RhaiNativeFunc<A, N, X, R, F>>(
    function: T,
) -> ([TypeId; N], RhaiFunc) {
    (T::param_types(), function.into_rhai_function(true, false))
}
