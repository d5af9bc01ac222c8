use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error that counts `things`, and is hidden unless that is a terminal.
pub(crate) fn bar(length: u64, things: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_message(things).with_finish(ProgressFinish::AndClear)
}
