// ---- Transforms ---------------------------------------------------------------------------------
// Each call moves the axes for what follows. One stack saves the matrix and the style together.

void fb_push(FbCanvas *c);
void fb_pop(FbCanvas *c);
void fb_translate(FbCanvas *c, float x, float y, float z);
void fb_scale(FbCanvas *c, float x, float y, float z);
void fb_rotate_x(FbCanvas *c, double angle);
void fb_rotate_y(FbCanvas *c, double angle);
void fb_rotate_z(FbCanvas *c, double angle);
void fb_rotate(FbCanvas *c, double angle, FbVec3 axis);
// Moves the origin to `position`, and turns +y to point along `direction`: for a cylinder between
// two points, or a cone that faces the way it flies.
void fb_aim(FbCanvas *c, FbVec3 position, FbVec3 direction);
// Replaces the matrix with the camera's own axes: the eye at the origin, looking along -z.
void fb_camera_space(FbCanvas *c);

// Processing's axes: moves the origin to the frame's top left, and points y down. Text, images and
// textures stay upright. Angles then look clockwise, and a shape's `bottom` is its top.
void fb_top_left(FbCanvas *c);
// fb_camera_2d and fb_top_left in one: the start of a flat sketch, as in p5.js or on a canvas.
void fb_camera_top_left(FbCanvas *c);
