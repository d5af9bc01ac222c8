use std::cell::RefCell;
use std::time::{Duration, Instant};

use bevy::app::TaskPoolOptions;
use bevy::ecs::error::ErrorContext;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use lite_bevy::prelude::*;

thread_local! {
    static ERRORS: RefCell<Vec<BevyError>> = const { RefCell::new(Vec::new()) };
}

/// An app that takes one fixed step in each update, and keeps its errors.
pub(crate) fn app_with(prepare: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.set_error_handler(|error: BevyError, _: ErrorContext| ERRORS.with_borrow_mut(|errors| errors.push(error)));
    prepare(&mut app);
    // So many that a step is shared, however few cores there are.
    let tasks = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(5) };
    app.add_plugins((MinimalPlugins.set(tasks), AssetPlugin::default(), SandPlugin, LandPlugin));
    app.init_asset::<Mesh>().insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // Systems run on the test's own thread, so that their errors are its own.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.finish();
    // No time passes in the first frame.
    app.update();
    app
}

pub(crate) fn app_of(sand: Sand) -> App {
    let mut app = app_with(|_| {});
    app.insert_resource(sand);
    app
}

/// 12 by 8 units, with stone up to 1.
pub(crate) fn floor() -> Sand {
    let mut world = SandWorld::new([192, 128], WorldOptions::default()).unwrap();
    world.paint(lite_bevy::automata::Shape::rect(CellRect::new([0, 0], [192, 16])), MaterialId::STONE).unwrap();
    Sand::new(world).unwrap()
}

pub(crate) fn sand(app: &mut App) -> Mut<'_, Sand> {
    app.world_mut().resource_mut()
}

pub(crate) fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

/// For work on other threads. The limit only ends a hang.
pub(crate) fn run_until(app: &mut App, mut is_done: impl FnMut(&mut App) -> bool) {
    let start = Instant::now();
    loop {
        app.update();
        if is_done(app) {
            return;
        }
        assert!(start.elapsed() < Duration::from_secs(300), "it never happened; errors: {:?}", errors());
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Those that the app's handler has been given since the last call.
pub(crate) fn errors() -> Vec<BevyError> {
    ERRORS.take()
}

pub(crate) fn messages<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}
