//! The `Octree` of three.js.

use lite_geom::Sphere;
use lite_geom::three::{Octree, OctreeOptions};

use crate::geom::{LiteCapsule, LiteHit, LitePush, LiteRay, mesh};
use crate::pointers::hand_over;
use crate::status::{LiteStatus, guard};

#[unsafe(no_mangle)]
unsafe extern "C" fn lite_js_octree_new(
    corners: *const f32,
    length: usize,
    triangles_per_leaf: u32,
    max_level: u32,
    out: Option<&mut *mut Octree>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            // SAFETY: the caller promises this length.
            let mesh = unsafe { mesh(corners, length, std::ptr::null(), 0) }?;
            let options = OctreeOptions::default().with_triangles_per_leaf(triangles_per_leaf);
            Ok(Octree::from_mesh(&mesh, options.with_max_level(max_level)))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_octree_free(octree: Option<Box<Octree>>) {
    drop(octree);
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_octree_ray(octree: &Octree, ray: &LiteRay, out: &mut LiteHit) -> LiteStatus {
    guard(|| {
        let hit = octree.ray_intersect(&ray.checked()?);
        *out = hit.map_or_else(LiteHit::miss, |hit| LiteHit::at(hit.triangle, hit.distance, hit.position));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_octree_capsule(octree: &Octree, capsule: &LiteCapsule, out: &mut LitePush) -> LiteStatus {
    guard(|| {
        *out = octree.capsule_intersect(&capsule.checked()?).into();
        Ok(())
    })
}

/// three.js tests a sphere in another way than a capsule without length. This takes the capsule's start.
#[unsafe(no_mangle)]
extern "C" fn lite_js_octree_sphere(octree: &Octree, sphere: &LiteCapsule, out: &mut LitePush) -> LiteStatus {
    guard(|| {
        let capsule = sphere.checked()?;
        *out = octree.sphere_intersect(&Sphere::new(capsule.start(), capsule.radius())?).into();
        Ok(())
    })
}
