//! Registering the methods of [`Draft`] as declarations.

use std::rc::Rc;

use rhai::{Dynamic, Map, NativeCallContext, RhaiFunc};

use super::Draft;
use crate::script::api::Api;
use crate::script::errors::{Fallible, place_of, raise};
use crate::script::machine::Shared;
use crate::script::method::{IntoMethod, Method};
use crate::source::Diagnostic;

/// Names are resolved outside the budget, so the declarations that have any are counted.
const MAX_DEFERRED: usize = 8192;

pub(super) struct Declarer(pub Rc<Shared>);

impl Declarer {
    /// If `signature` has an optional parameter, that is the last one: a map of options, empty by default.
    pub fn add<Signature>(
        &self,
        api: &mut Api,
        signature: &'static str,
        doc: &'static str,
        method: impl IntoMethod<Draft, Signature>,
    ) {
        let method = method.into_method();
        self.add_method(api.list(signature, doc), method);
    }

    /// Another form of the declaration that was added last.
    pub fn overload<Signature>(&self, api: &mut Api, method: impl IntoMethod<Draft, Signature>) {
        self.insert(api, Rc::new(method.into_method()), false);
    }

    #[inline(never)]
    fn add_method(&self, api: &mut Api, method: Method<Draft>) {
        let method = Rc::new(method);
        if api.last_entry().parameters().any(|parameter| parameter.is_optional) {
            self.insert(api, method.clone(), true);
        }
        self.insert(api, method, false);
    }

    fn insert(&self, api: &mut Api, method: Rc<Method<Draft>>, omits_options: bool) {
        let types = &method.types[..method.types.len() - usize::from(omits_options)];
        let (shared, has_result) = (self.0.clone(), api.last_entry().result().is_some());
        let func = Rc::new(move |call: Option<NativeCallContext<'_>>, given: &mut [&mut Dynamic]| {
            let mut options = omits_options.then(|| Dynamic::from_map(Map::new()));
            let mut arguments = Vec::from_iter(given.iter_mut().map(|value| &mut **value).chain(&mut options));
            let call = call.expect("Rhai passes the context that a function asks for");
            declare(&shared, &call, &method, &mut arguments, has_result)
        });
        api.insert(types, RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: false });
    }
}

/// Gives a declaration the draft, and its error a place. The error stops the script if that needs the result.
/// Otherwise it is kept, and the script runs on so that more are found.
fn declare(
    shared: &Shared,
    call: &NativeCallContext<'_>,
    method: &Method<Draft>,
    arguments: &mut [&mut Dynamic],
    has_result: bool,
) -> Fallible<Dynamic> {
    if shared.is_playing.get() {
        let error = Diagnostic::error(format!(
            "`{}` is a declaration, and belongs at the top level of the script",
            call.fn_name()
        ));
        return Err(raise(error.help("to use its result in a function, keep it in a top-level `const`")));
    }
    let mut draft = shared.draft.borrow_mut();
    if draft.deferred.len() > MAX_DEFERRED {
        return Err(raise(Diagnostic::error(format!("the script passed the limit of {MAX_DEFERRED} declarations"))));
    }
    draft.place = shared.source(call.call_source()).and_then(|source| place_of(&source, call.call_position()));
    let result = method.call(&mut draft, arguments).map_err(|error| error.at(draft.place.as_ref()));
    if has_result { result.map_err(raise) } else { Ok(draft.found.keep(result).unwrap_or_default()) }
}
