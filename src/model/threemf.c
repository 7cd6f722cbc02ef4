#include "model/threemf.h"

#include "base/error.h"
#include "model/threemf_part.h"

bool threemf_read(Model *model, GBytes *file)
{
    enum { MAX_NODES = 1 << 20 };
    g_auto(Package) package = {};
    if (!package_open(&package, model, file))
        return false;
    Components *placed = &package.build; // by node; it grows as objects turn out to have components
    for (size_t i = 0; i < placed->count; i++)
        array_push(&model->nodes, model_default_node("", NO_INDEX));
    for (uint32_t i = 0; i < placed->count; i++) {
        Component component = placed->items[i];
        const PackageObject *object = package_object(&package, &component);
        if (!object)
            return false;
        if (placed->count + object->components.count > MAX_NODES)
            return fail("an object contains itself, or there are over %d of them", MAX_NODES);
        model->nodes.items[i].name = object->name;
        model->nodes.items[i].matrix = component.transform;
        array_push(&model->node_order, i);
        for (size_t k = 0; k < object->primitive_count; k++)
            array_push(&model->parts, (ModelPart){ i, object->first_primitive + k, NO_INDEX });
        array_each (child, &object->components) {
            array_push(placed, *child);
            array_push(&model->nodes, model_default_node("", (int)i));
        }
    }
    return true;
}
