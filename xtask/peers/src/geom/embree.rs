//! As much of Embree 3's C interface as single rays need. The library is the system's: Debian's `libembree-dev`.
#![expect(unsafe_code, reason = "a foreign interface")]

use std::ffi::{c_char, c_void};

use lite_geom::Ray;

/// Embree chooses among the instruction sets that it was built with.
pub(super) const LEVEL: &str = "its own choice";

type Handle = *mut c_void;

// The values of Embree's enumerations.
const TRIANGLES: u32 = 0;
const INSTANCE: u32 = 121;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
const UINT3: u32 = 0x5003;
const FLOAT3: u32 = 0x9003;
const FLOAT3X4_BY_COLUMNS: u32 = 0x9234;
const HIGH_QUALITY: u32 = 2;
const NO_ID: u32 = u32::MAX;

/// `RTCRay`.
#[repr(C, align(16))]
struct RawRay {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask: u32,
    id_and_flags: [u32; 2],
}

/// `RTCRayHit`.
#[repr(C, align(16))]
pub(super) struct Hit {
    ray: RawRay,
    normal_and_weights: [f32; 5],
    triangle: u32,
    geometry: u32,
    instance: u32,
}

/// `RTCIntersectContext`, in a build with one level of instances.
#[repr(C)]
struct Context {
    flags: u32,
    filter: Option<extern "C" fn()>,
    instance: u32,
}

#[link(name = "embree3")]
unsafe extern "C" {
    fn rtcNewDevice(options: *const c_char) -> Handle;
    fn rtcGetDeviceError(device: Handle) -> u32;
    fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(of: Handle, kind: u32, slot: u32, format: u32, stride: usize, count: usize) -> Handle;
    fn rtcSetGeometryInstancedScene(geometry: Handle, scene: Handle);
    fn rtcSetGeometryTransform(geometry: Handle, time_step: u32, format: u32, matrix: &[f32; 12]);
    fn rtcCommitGeometry(geometry: Handle);
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcSetSceneFlags(scene: Handle, flags: Mode);
    fn rtcSetSceneBuildQuality(scene: Handle, quality: u32);
    fn rtcAttachGeometry(scene: Handle, geometry: Handle) -> u32;
    fn rtcCommitScene(scene: Handle);
    fn rtcIntersect1(scene: Handle, context: &mut Context, hit: &mut Hit);
    fn rtcOccluded1(scene: Handle, context: &mut Context, ray: &mut RawRay);
}

/// `RTCSceneFlags`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Mode {
    /// The default, in which a ray can slip between two triangles.
    Fastest = 0,
    /// `RTC_SCENE_FLAG_ROBUST`, which is watertight as we are.
    Watertight = 4,
}

impl Mode {
    pub(super) const ALL: [Self; 2] = [Self::Fastest, Self::Watertight];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Fastest => "Embree",
            Self::Watertight => "Embree, watertight",
        }
    }
}

/// Builds scenes. Nothing is ever released, as each side of a benchmark is a process, so every handle stays valid.
pub(super) struct Device {
    handle: Handle,
    mode: Mode,
}

/// A committed scene.
pub(super) struct Scene(Handle);

impl Device {
    pub(super) fn new(mode: Mode) -> Self {
        // SAFETY: the options are a C string.
        let handle = unsafe { rtcNewDevice(c"threads=1".as_ptr()) };
        assert!(!handle.is_null(), "Embree did not start");
        Self { handle, mode }
    }

    pub(super) fn mesh(&self, triangles: &[[[f32; 3]; 3]]) -> Scene {
        let corners = triangles.as_flattened();
        let numbers: Vec<u32> = (0..corners.len() as u32).collect();
        // SAFETY: the handles are valid, and each buffer is made with the size of what is copied into it.
        let geometry = unsafe {
            let geometry = rtcNewGeometry(self.handle, TRIANGLES);
            let vertices = rtcSetNewGeometryBuffer(geometry, VERTEX_BUFFER, 0, FLOAT3, 12, corners.len());
            let indices = rtcSetNewGeometryBuffer(geometry, INDEX_BUFFER, 0, UINT3, 12, triangles.len());
            assert!(!vertices.is_null() && !indices.is_null(), "Embree refused the mesh");
            vertices.cast::<[f32; 3]>().copy_from_nonoverlapping(corners.as_ptr(), corners.len());
            indices.cast::<u32>().copy_from_nonoverlapping(numbers.as_ptr(), numbers.len());
            geometry
        };
        self.scene([geometry].into_iter())
    }

    /// Each instance is a mesh and its transform, by columns.
    pub(super) fn instances<'a>(&self, instances: impl Iterator<Item = (&'a Scene, [f32; 12])>) -> Scene {
        // SAFETY: the handles are valid, and the matrix has the stated format.
        self.scene(instances.map(|(mesh, matrix)| unsafe {
            let geometry = rtcNewGeometry(self.handle, INSTANCE);
            rtcSetGeometryInstancedScene(geometry, mesh.0);
            rtcSetGeometryTransform(geometry, 0, FLOAT3X4_BY_COLUMNS, &matrix);
            geometry
        }))
    }

    /// Builds at the highest quality, which also splits long triangles between boxes.
    fn scene(&self, geometries: impl Iterator<Item = Handle>) -> Scene {
        // SAFETY: the handles are valid, and each geometry has been given all its data.
        unsafe {
            let scene = rtcNewScene(self.handle);
            rtcSetSceneFlags(scene, self.mode);
            rtcSetSceneBuildQuality(scene, HIGH_QUALITY);
            for geometry in geometries {
                rtcCommitGeometry(geometry);
                rtcAttachGeometry(scene, geometry);
            }
            rtcCommitScene(scene);
            assert_eq!(rtcGetDeviceError(self.handle), 0, "Embree could not build the scene");
            Scene(scene)
        }
    }
}

impl Scene {
    #[inline]
    pub(super) fn nearest(&self, ray: &Ray) -> Hit {
        let mut hit =
            Hit { ray: RawRay::new(ray), normal_and_weights: [0.0; 5], triangle: 0, geometry: NO_ID, instance: NO_ID };
        // SAFETY: the scene is committed, and the structures have the layout and alignment of Embree's.
        unsafe { rtcIntersect1(self.0, &mut Context::new(), &mut hit) };
        hit
    }

    #[inline]
    pub(super) fn is_hit(&self, ray: &Ray) -> bool {
        let mut ray = RawRay::new(ray);
        // SAFETY: as in `nearest`.
        unsafe { rtcOccluded1(self.0, &mut Context::new(), &mut ray) };
        ray.far < 0.0
    }
}

impl Hit {
    pub(super) fn distance(&self) -> Option<f32> {
        (self.geometry != NO_ID).then_some(self.ray.far)
    }
}

impl RawRay {
    fn new(ray: &Ray) -> Self {
        Self {
            origin: ray.origin(),
            near: 0.0,
            direction: ray.direction(),
            time: 0.0,
            far: ray.max_distance(),
            mask: u32::MAX,
            id_and_flags: [0; 2],
        }
    }
}

impl Context {
    fn new() -> Self {
        Self { flags: 0, filter: None, instance: NO_ID }
    }
}
