/* Writes to standard output one turn of a 16-beam lidar in a square room, through the generated encoder. */
#include <math.h>
#include <stddef.h>
#include <stdio.h>

#include "cloud.h"

#define BEAMS 16
#define STEPS 512
#define WALL_METRES 4.0F
#define TURN 6.2831853F
#define FLOAT32 7 /* in a PointField */

struct point {
    float x, y, z, intensity;
};

static struct point point_at(int beam, int step)
{
    const float azimuth = TURN * (float)step / STEPS;
    const float elevation = TURN * (float)(2 * beam - BEAMS + 1) / 360;
    const float reach = WALL_METRES / fmaxf(fabsf(cosf(azimuth)), fabsf(sinf(azimuth)));

    return (struct point){reach * cosf(azimuth), reach * sinf(azimuth), reach * tanf(elevation), 1 / reach};
}

int main(void)
{
    static const cloud_PointField fields[] = {
        {{"x", 1}, offsetof(struct point, x), FLOAT32, 1},
        {{"y", 1}, offsetof(struct point, y), FLOAT32, 1},
        {{"z", 1}, offsetof(struct point, z), FLOAT32, 1},
        {{"intensity", 9}, offsetof(struct point, intensity), FLOAT32, 1},
    };
    static struct point points[BEAMS][STEPS];
    static uint8_t bytes[sizeof points + 256];
    const cloud_message scan = {
        .header = {.seq = 1, .stamp = {.secs = 1700000000}, .frame_id = {"lidar", 5}},
        .height = BEAMS,
        .width = STEPS,
        .fields = {fields, sizeof fields / sizeof *fields},
        .point_step = sizeof points[0][0],
        .row_step = sizeof points[0],
        .data = {(const uint8_t *)points, sizeof points},
        .is_dense = true,
    };

    for (int beam = 0; beam < BEAMS; beam++)
        for (int step = 0; step < STEPS; step++)
            points[beam][step] = point_at(beam, step);

    const hgum_result result = cloud_encode(&scan, HGUM_PREFIX, bytes, sizeof bytes);
    if (result.error != HGUM_OK) {
        fprintf(stderr, "scan: %s\n", hgum_error_text(result.error));
        return 1;
    }
    return fwrite(bytes, 1, result.size, stdout) != result.size || fflush(stdout) != 0;
}
