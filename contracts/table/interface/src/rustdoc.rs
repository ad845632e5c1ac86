/// A doc comment that stays out of the Wasm: `#[doc = rustdoc!("…")]`.
///
/// The SDK copies each literal doc comment of a contract's type or event into its interface, where it pays rent, in our
/// contracts and in any that use the type. It skips one that a macro gives.
#[doc(hidden)]
#[macro_export]
macro_rules! rustdoc {
    ($text:literal) => {
        $text
    };
}
