#include "mesh/path_measure.h"

static double distance_before(const PathDistances *distances, size_t segment)
{
    return segment > 0 ? distances->items[segment - 1] : 0;
}

double path_measure(const Path *path, PathDistances *distances)
{
    for (size_t i = distances->count; i < path->segments.count; i++)
        array_push(distances,
                   distance_before(distances, i) + curve_length(&path->segments.items[i].curve));
    return distance_before(distances, distances->count);
}

// The first segment that goes past the distance; at the very end, the last that has a length.
static size_t segment_at(const PathDistances *distances, double distance)
{
    size_t low = 0, high = distances->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (distances->items[middle] > distance ||
            distances->items[middle] == *array_last(distances))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static float parameter_at(const Path *path, const PathDistances *distances, size_t segment,
                          double distance)
{
    double start = distance_before(distances, segment), end = distances->items[segment];
    return distance >= end     ? 1
           : distance <= start ? 0
                               : curve_at_share(&path->segments.items[segment].curve,
                                                (distance - start) / (end - start));
}

FbPathPoint path_point_at(const Path *path, const PathDistances *distances, double distance)
{
    size_t segment = segment_at(distances, MAX(distance, 0));
    const Curve *curve = &path->segments.items[segment].curve;
    float t = parameter_at(path, distances, segment, distance);
    FbPoint point = curve_point(curve, t), direction = curve_direction(curve, t);
    return (FbPathPoint){ point.x, point.y, (float)atan2((double)direction.y, direction.x) };
}

// A piece stays closed only if all of it is taken. `joins` goes on with the piece being built.
static void add_stretch(const Path *path, const PathDistances *distances, double from, double to,
                        bool joins, Path *part)
{
    bool is_whole = false;
    for (size_t first = segment_at(distances, from), i = first; i < distances->count; i++) {
        const PathSegment *segment = &path->segments.items[i];
        double start = distance_before(distances, i), end = distances->items[i];
        if (start >= to && end > to)
            break;
        float t = end > start ? parameter_at(path, distances, i, from) : 0;
        Curve curve = curve_part(&segment->curve, t, parameter_at(path, distances, i, to));
        if (!joins && (i == first || segment->is_first)) {
            path_move_to(part, curve.p[0]);
            is_whole = segment->is_first && t == 0;
        }
        if (segment->is_closer && is_whole && end <= to)
            path_close(part);
        else
            path_curve_to(part, &curve);
    }
}

bool path_is_loop(const Path *path)
{
    for (size_t i = 1; i < path->segments.count; i++) {
        if (path->segments.items[i].is_first)
            return false;
    }
    return array_last(&path->segments)->is_closer;
}

void path_trim(const Path *path, const PathDistances *distances, double from, double to, Path *part)
{
    double length = *array_last(distances), span = to - from;
    bool goes_round = (from < 0 || to > length) && length > 0 && path_is_loop(path);
    if (goes_round) {
        from = span >= length ? 0 : from - length * floor(from / length);
        to = from + MIN(span, length);
    }
    if (MAX(from, 0) < MIN(to, length))
        add_stretch(path, distances, MAX(from, 0), MIN(to, length), false, part);
    if (goes_round && to > length)
        add_stretch(path, distances, 0, to - length, from < length, part);
}

FbBox path_bounds(const Path *path)
{
    if (path->segments.count == 0)
        return (FbBox){};
    FbPoint least = path->segments.items[0].curve.p[0], most = least;
    array_each (segment, &path->segments)
        curve_bound(&segment->curve, &least, &most);
    return (FbBox){ least.x, least.y, most.x - least.x, most.y - least.y };
}
