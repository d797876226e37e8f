//! Calling a Rust function with the arguments of a script.
//!
//! Rhai's own adapter is compiled in full for each function, with every conversion inlined. Here a conversion is
//! compiled once for its type, and a function adds only the calls of them.

use std::any::TypeId;
use std::marker::PhantomData;

use rhai::{Array, Dynamic, ImmutableString, Map, Variant};

use crate::grid::Pos;
use crate::source::Diagnostic;

/// A function of a receiver `S` and further arguments, with their types erased.
pub(super) struct Method<S> {
    /// Of the arguments after the receiver.
    pub types: &'static [TypeId],
    function: Box<dyn Call<S>>,
}

impl<S> Method<S> {
    /// Takes the values out of `arguments`, which Rhai has matched with the `types`.
    pub fn call(&self, receiver: &mut S, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Diagnostic> {
        self.function.call(receiver, arguments)
    }
}

/// Any `Fn(&mut S, ...) -> Result<_, Diagnostic>` with up to five [`Argument`]s.
/// `Signature` only keeps the implementations apart.
pub(super) trait IntoMethod<S, Signature> {
    fn into_method(self) -> Method<S>;
}

/// Unlike `dyn Fn`, it has one entry point to compile.
trait Call<S> {
    fn call(&self, receiver: &mut S, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Diagnostic>;
}

struct Typed<F, Signature>(F, PhantomData<Signature>);

macro_rules! arity {
    ($($name:ident: $type:ident),*) => {
        impl<S, F, R: Variant + Clone, $($type: Argument),*> IntoMethod<S, fn($($type),*) -> R> for F
        where
            // The first bound infers the types, and the second lets them borrow.
            F: Fn(&mut S, $($type),*) -> Result<R, Diagnostic> + 'static,
            F: Fn(&mut S, $($type::Passed<'_>),*) -> Result<R, Diagnostic>,
        {
            fn into_method(self) -> Method<S> {
                let function = Box::new(Typed::<F, fn($($type),*) -> R>(self, PhantomData));
                Method { types: const { &[$(TypeId::of::<$type>()),*] }, function }
            }
        }

        impl<S, F, R: Variant + Clone, $($type: Argument),*> Call<S> for Typed<F, fn($($type),*) -> R>
        where
            F: Fn(&mut S, $($type::Passed<'_>),*) -> Result<R, Diagnostic>,
        {
            fn call(&self, receiver: &mut S, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Diagnostic> {
                let [$($name),*] = arguments else { miscounted() };
                to_script((self.0)(receiver, $($type::take($name, &mut Default::default())),*))
            }
        }
    };
}

arity!();
arity!(a: A);
arity!(a: A, b: B);
arity!(a: A, b: B, c: C);
arity!(a: A, b: B, c: C, d: D);
arity!(a: A, b: B, c: C, d: D, e: E);

#[cold]
fn miscounted() -> ! {
    unreachable!("Rhai chooses a function by the number of its arguments")
}

#[inline(never)]
fn to_script<R: Variant + Clone>(result: Result<R, Diagnostic>) -> Result<Dynamic, Diagnostic> {
    result.map(Dynamic::from)
}

/// The type of a method's parameter.
pub(super) trait Argument: 'static {
    /// Owns what the argument borrows, while the call lasts.
    type Owner: Default;
    /// The same type, with the owner's lifetime.
    type Passed<'a>;

    fn take<'a>(value: &mut Dynamic, owner: &'a mut Self::Owner) -> Self::Passed<'a>;
}

impl Argument for &'static str {
    type Owner = Option<ImmutableString>;
    type Passed<'a> = &'a str;

    #[inline(never)]
    fn take<'a>(value: &mut Dynamic, owner: &'a mut Self::Owner) -> &'a str {
        owner.insert(value.take().cast()).as_str()
    }
}

macro_rules! owned_arguments {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            type Owner = ();
            type Passed<'a> = Self;

            #[inline(never)]
            fn take(value: &mut Dynamic, (): &mut ()) -> Self {
                value.take().cast()
            }
        }
    )*};
}

owned_arguments!(bool, i64, Pos, Array, Map, Dynamic);
