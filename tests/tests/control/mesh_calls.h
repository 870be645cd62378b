// The part of api.c that calls the functions for meshes. The answers are closed forms.

#define IS(status, call) CHECK((call) == STANDOFF_##status)
#define NEAR(a, b) CHECK(fabsf((a) - (b)) < 2e-5f)
#define AT_HEIGHT(z) {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, z}}}

_Static_assert(sizeof(standoff_body) == 24 && sizeof(standoff_hit) == 48 && sizeof(standoff_contact) == 96, "");
_Static_assert(sizeof(standoff_mesh_report) == 80 && sizeof(standoff_collider) == 4 * sizeof(void *) + 160, "");

static uint64_t mesh_memory[4096];
static standoff_mesh *mesh;
static standoff_mesh_report resolved;

// A triangle, and a cable whose lower end goes from 0.1 m above it to 0.3 m below.
static const uint32_t triangle[3] = {0, 1, 2}, needle[2] = {3, 4};
static const float above[15] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0.25f, 0.25f, 0.1f, 0.25f, 0.25f, 1};
static const float through[15] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0.25f, 0.25f, -0.3f, 0.25f, 0.25f, 1};
static const standoff_body thick = {.thickness = 0.008f};
static const standoff_mesh_setup pierced = {.vertex_count = 5, .faces = triangle, .face_count = 1, .cables = needle,
                                            .cable_count = 1, .bodies = &thick, .body_count = 1};

static standoff_status make(standoff_mesh_setup setup, const float *positions) {
    return standoff_mesh_init(mesh_memory, sizeof mesh_memory, &setup, positions, &mesh);
}

static void mesh_setup(void) {
    size_t size = 0, count = 7;
    standoff_mesh_setup setup = pierced;
    OK(standoff_mesh_memory_size(&setup, &size));
    IS(MEMORY_TOO_SMALL, standoff_mesh_init(mesh_memory, size - 1, &setup, above, &mesh));
    IS(MISALIGNED, standoff_mesh_init((char *)mesh_memory + 4, size, &setup, above, &mesh));
    IS(NULL, standoff_mesh_init(mesh_memory, size, &setup, NULL, &mesh));
    IS(OVERLAP, standoff_mesh_init(mesh_memory, size, &setup, (float *)mesh_memory + 8, &mesh));
    memset(mesh_memory, 0xff, sizeof mesh_memory);
    OK(standoff_mesh_init(mesh_memory, size, &setup, above, &mesh));
    OK(standoff_mesh_check(mesh, above, 5, &count));
    CHECK(count == 0 && ((uint8_t *)mesh_memory)[size] == 0xff);
    memcpy(copy, mesh_memory, size);
    IS(NOT_A_MESH, standoff_mesh_check((standoff_mesh *)copy, above, 5, &count));
    IS(NOT_A_MESH, standoff_mesh_check((standoff_mesh *)guard, above, 5, &count));
    setup.cables = (const uint32_t[]){3, 5};
    IS(BAD_INDEX, make(setup, above));
    IS(NOT_A_MESH, standoff_mesh_check(mesh, above, 5, &count));
    setup.face_count = setup.cable_count = 0;
    IS(WRONG_LENGTH, make(setup, above));
    setup = pierced, setup.contact_room = SIZE_MAX;
    IS(WRONG_LENGTH, standoff_mesh_memory_size(&setup, &size));
    setup = pierced, setup.body_of = (const uint32_t[]){0, 0, 0, 0, 1};
    IS(BAD_INDEX, make(setup, above));
    setup = pierced, setup.reserved[3] = 1;
    IS(BAD_VALUE, make(setup, above));
}

static void mesh_detection(void) {
    size_t count;
    standoff_hit hit;
    standoff_untangled left;
    float moved[15];
    OK(make(pierced, above));
    OK(standoff_mesh_check(mesh, through, 5, &count));
    OK(standoff_mesh_sweep(mesh, above, through, 5, 0, &hit));
    CHECK(count == 1 && hit.verdict == STANDOFF_VERDICT_BLOCKED && hit.is_vertex_face && hit.vertices[0] == 3);
    CHECK(0.24f < hit.time && hit.time <= 0.25f);
    OK(standoff_mesh_sweep(mesh, above, above, 5, 0.09f, &hit));
    CHECK(hit.verdict == STANDOFF_VERDICT_CLEAR && hit.time == 1);
    OK(standoff_mesh_sweep(mesh, above, above, 5, 0.11f, &hit));
    CHECK(hit.verdict == STANDOFF_VERDICT_BLOCKED);

    memcpy(moved, through, sizeof moved);
    OK(standoff_mesh_untangle(mesh, moved, 5, NULL, 0, STANDOFF_UNTANGLE_AUTO, 0, moved, &left));
    CHECK(!left.is_clear && left.crossings == 1);
    OK(standoff_mesh_untangle(mesh, moved, 5, triangle, 3, STANDOFF_UNTANGLE_AUTO, 100, moved, &left));
    OK(standoff_mesh_check(mesh, moved, 5, &count));
    CHECK(left.is_clear && count == 0 && !memcmp(moved, through, 9 * sizeof(float)));

    IS(BAD_INDEX, standoff_mesh_untangle(mesh, moved, 5, (const uint32_t[]){5}, 1, 0, 1, moved, &left));
    IS(WRONG_LENGTH, standoff_mesh_check(mesh, above, 4, &count));
    IS(MISALIGNED, standoff_mesh_check(mesh, (const float *)((const char *)above + 1), 5, &count));
    IS(BAD_VALUE, standoff_mesh_sweep(mesh, above, above, 5, -1, &hit));
    moved[11] = NAN;
    IS(BAD_VALUE, standoff_mesh_check(mesh, moved, 5, &count));
    IS(BAD_VALUE, standoff_mesh_sweep(mesh, above, moved, 5, 0, &hit));
    CHECK(hit.verdict == STANDOFF_VERDICT_BLOCKED);
}

static void mesh_response(void) {
    standoff_mesh_step step = {.inverse_masses = (const float[]){0, 0, 0, 0.5f, 0.5f}};
    standoff_contact contact;
    size_t count;
    float next[15];
    OK(make(pierced, above));
    memcpy(next, above, sizeof next);
    OK(standoff_mesh_resolve(mesh, next, through, 5, &step, next, &resolved));
    CHECK(resolved.outcome == STANDOFF_OUTCOME_RESOLVED && resolved.contacts == 1 && resolved.progress == 1);
    NEAR(next[11], 0.01f);
    IS(MEMORY_TOO_SMALL, standoff_mesh_contacts(mesh, NULL, 0, &count));
    OK(standoff_mesh_contacts(mesh, &contact, 1, &count));
    CHECK(count == 1 && contact.vertices[0] == 3 && contact.collider == STANDOFF_NONE);
    NEAR(contact.normal[2] * contact.normal_impulse, 2 * 0.31f);
    IS(STARTS_TANGLED, standoff_mesh_resolve(mesh, through, through, 5, &step, next, &resolved));

    // Pinned parts may cross, until one is let go.
    const standoff_mesh_step pinned = {.inverse_masses = (const float[]){0, 0, 0, 0, 0}};
    OK(standoff_mesh_resolve(mesh, above, through, 5, &pinned, next, &resolved));
    IS(STARTS_TANGLED, standoff_mesh_resolve(mesh, next, next, 5, &step, next, &resolved));

    standoff_mesh_setup setup = pierced;
    setup.bodies = (const standoff_body[]){{.ignores = 2}, {.group = 2}}, setup.body_count = 2;
    IS(NULL, make(setup, above));
    setup.body_of = (const uint32_t[]){0, 0, 0, 1, 1};
    OK(make(setup, above));
    OK(standoff_mesh_resolve(mesh, through, above, 5, &step, next, &resolved));
    CHECK(!memcmp(next, above, sizeof next));
    step.inverse_masses = (const float[]){0, 0, 0, NAN, 1};
    IS(BAD_VALUE, standoff_mesh_resolve(mesh, above, above, 5, &step, next, &resolved));
}

// A cable lies across the way of the forearm, whose top is at 0.16 m.
static void mesh_colliders(void) {
    const float high[6] = {0.3f, -0.05f, 0.2f, 0.3f, 0.05f, 0.2f}, low[6] = {0.3f, -0.05f, 0.1f, 0.3f, 0.05f, 0.1f};
    const standoff_mesh_setup setup = {
        .vertex_count = 2, .cables = triangle, .cable_count = 1, .bodies = &thick, .body_count = 1, .collider_room = 6};
    standoff_collider solids[2] = {
        {.kind = STANDOFF_COLLIDER_HALF_SPACE, .from = AT_HEIGHT(0.05f), .to = AT_HEIGHT(0.05f)},
        {.kind = STANDOFF_COLLIDER_MODEL, .guard = guard, .joints_from = level, .joints_to = level, .joints = 3}};
    standoff_mesh_step step = {.inverse_masses = (const float[]){1, 1}, .colliders = solids, .collider_count = 2};
    standoff_contact contacts[8];
    standoff_frame frame;
    size_t count;
    float next[6];
    OK(make(setup, high));
    OK(standoff_mesh_resolve(mesh, high, low, 2, &step, next, &resolved));
    OK(standoff_mesh_contacts(mesh, contacts, 8, &count));
    CHECK(0.164f < next[2] && next[2] < 0.167f);
    CHECK(count > 0 && contacts[0].collider == 1 && contacts[0].part == forearm);
    solids[1].kind = STANDOFF_COLLIDER_PART, solids[1].part = table;
    OK(standoff_mesh_resolve(mesh, high, low, 2, &step, next, &resolved));
    CHECK(!memcmp(next, low, sizeof next));

    // A box comes down on the cable, and would press it into the floor.
    solids[1] = (standoff_collider){
        .kind = STANDOFF_COLLIDER_BOX, .size = {1, 1, 0.2f}, .from = AT_HEIGHT(0.3f), .to = AT_HEIGHT(0.1f)};
    IS(STOPPED_SHORT, standoff_mesh_resolve(mesh, low, low, 2, &step, next, &resolved));
    OK(standoff_collider_at(&solids[1], resolved.progress, &frame));
    CHECK(resolved.outcome == STANDOFF_OUTCOME_BLOCKED && resolved.progress < 0.75f);
    NEAR(frame.rows[2][3], 0.3f - 0.2f * resolved.progress);
    CHECK(0.054f < next[2] && next[2] + 0.004f < frame.rows[2][3] - 0.1f);

    solids[1].from = solids[1].to;
    IS(STARTS_INSIDE, standoff_mesh_resolve(mesh, low, low, 2, &step, next, &resolved));
    solids[1].to.rows[0][0] = 2;
    IS(BAD_COLLIDER, standoff_mesh_resolve(mesh, low, low, 2, &step, next, &resolved));
    solids[0] = solids[1] = (standoff_collider){
        .kind = STANDOFF_COLLIDER_MODEL, .guard = guard, .joints_from = level, .joints_to = level, .joints = 3};
    IS(MEMORY_TOO_SMALL, standoff_mesh_resolve(mesh, low, low, 2, &step, next, &resolved));
    solids[0].kind = 0;
    IS(BAD_COLLIDER, standoff_mesh_resolve(mesh, low, low, 2, &step, next, &resolved));
}

static void meshes(void) {
    mesh_setup();
    mesh_detection();
    mesh_response();
    mesh_colliders();
}
