// The meshes of the built-in solids. No field of their options may be left at zero.
#pragma once

#include "mesh/mesh.h"

Mesh solid_sphere(FbSphere sphere);
Mesh solid_torus(FbTorus torus);
Mesh solid_cylinder(FbCylinder cylinder, bool pointed);

Mesh solid_platonic(FbSolid solid, float radius);
// With sides of 1.
Mesh solid_box();
