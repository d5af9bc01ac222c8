//! Handing errors to Bevy.

use bevy::prelude::*;

/// Gives `error` to the app's error handler, and lets the system go on with its other work.
///
/// The default handler logs it. A bad body or file should not end the game.
pub(crate) fn report(commands: &mut Commands, error: impl core::error::Error + Send + Sync + 'static) {
    commands.queue(move |_: &mut World| -> Result { Err(BevyError::error(error)) });
}
