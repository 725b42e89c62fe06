/* Runs PocketBook's InkView in a process of its own and serves inkview_link.py over two pipes.
 *
 * InkView loads only into a program of the firmware's float ABI and C library, takes the signals
 * and ends its process with _exit, so it cannot live inside Python.
 *
 * No header is included, and no symbol is versioned, so that one build runs on any firmware's glibc.
 *
 *     bridge REQUESTS EVENTS      (the numbers of two inherited descriptors)
 */

struct pollfd { int fd; short events, revents; };
int *__errno_location(void);
void _exit(int status);
int atoi(const char *text);
int dprintf(int fd, const char *format, ...);
int fcntl(int fd, int command, ...);
void *memcpy(void *to, const void *from, unsigned size);
void *memset(void *to, int value, unsigned size);
int poll(struct pollfd *fds, unsigned long count, int ms);
int read(int fd, void *buffer, unsigned size);
char *strncpy(char *to, const char *from, unsigned size);
long time(long *unused);
int write(int fd, const void *buffer, unsigned size);
char *dlerror(void);
void *dlopen(const char *name, int flags);
void *dlsym(void *library, const char *name);
enum { EINTR = 4, F_SETFD = 2, F_SETFL = 4, FD_CLOEXEC = 1, O_NONBLOCK = 04000, POLLIN = 1 };
enum { RTLD_LAZY = 1, RTLD_GLOBAL = 0x100 };

/* The wire format. inkview_link.py holds the other half. */
struct hello { int width, height, depth, dpi; char model[48], firmware[48]; };
struct request { int kind, value, x, y, width, height; };
enum { WRITE = 1, REFRESH, IDLE, STAY_AWAKE, CONTACT_LAYOUT, FILL };
enum { FAST, GREY, FLASH };
enum { RESIZED = -1, BATTERY = -2, PEN_DOWN = -3, PEN_NEAR = -4, PEN_AWAY = -5 };
enum { NO_LIBRARY = 10, NO_CANVAS, BAD_REQUEST };
enum { LONGEST_SIDE = 8192 };

enum { EVT_INIT = 21, EVT_EXIT = 22, EVT_SHOW = 23, EVT_REPAINT = 43, EVT_FOREGROUND = 151 };
enum { EVT_POINTERUP = 29, EVT_POINTERDOWN = 30, EVT_MTSYNC = 39, EVT_POINTERCANCEL = 45 };
enum { NET_CONNECTED = 0x0F00, DIGITIZER = 2, MOST_CONTACTS = 2 };
enum { TICK_MS = 20, ANSWER_MS = 30, FRAME_MS = 500, FAREWELL_MS = 5000, CHORES_SECONDS = 30 };

struct canvas { int width, height, scanline, depth, clip[4]; unsigned char *pixels; };
/* What every firmware's contact begins with. The app says how long one is, and where its device type lies. */
struct contact { unsigned char active; int x, y, pressure; };
typedef void update(int x, int y, int width, int height);

static void (*InkViewMain)(int (*)(int, int, int)), (*CloseApp)(void), (*FullUpdate)(void);
static void (*SetWeakTimer)(const char *, void (*)(void), int);
static void (*SetPanelType)(int), (*SetOrientation)(int), (*iv_sleepmode)(int);
static struct canvas *(*GetTaskFramebuffer)(int), *(*GetCanvas)(void);
static void (*ReleaseTaskFramebuffer)(struct canvas *);
static update *PartialUpdate, *PartialUpdateBW, *PartialUpdateBlack;
static int (*GetCurrentTask)(void), (*GetOrientation)(void), (*get_screen_dpi)(void);
static int (*GetBatteryPower)(void), (*IsCharging)(void), (*NetMgrPing)(void), (*PostponeTimedPoweroff)(void);
static int (*QueryNetwork)(void), (*WiFiPower)(int), (*NetConnect)(const char *);
static const char *(*GetTouchInfoI)(unsigned);
static const char *(*GetDeviceModel)(void), *(*GetSoftwareVersion)(void);

static int requests, events, events_sent, idle, staying_awake, app_gone;
static int may_connect, contact_size, device_offset, pointer_down, pen_sensed;
static long chores_done;
static struct canvas *canvas, *borrowed;

static void fail(int status, const char *reason, const char *detail) {
    dprintf(2, "inkview bridge: %s%s\n", reason, detail);
    _exit(status);
}

/* One by one, because every firmware lacks some. */
static void load_inkview(void) {
    void *library = dlopen("libinkview.so", RTLD_LAZY | RTLD_GLOBAL);
    if (!library) fail(NO_LIBRARY, "", dlerror());
#define WANT(name) (name = dlsym(library, #name))
#define NEED(name) if (!WANT(name)) fail(NO_LIBRARY, "InkView has no ", #name)
    NEED(InkViewMain); NEED(CloseApp); NEED(SetWeakTimer); NEED(PartialUpdate); NEED(FullUpdate);
    if (!WANT(PartialUpdateBW)) PartialUpdateBW = PartialUpdate;
    if (!WANT(PartialUpdateBlack)) PartialUpdateBlack = PartialUpdate;
    WANT(GetCurrentTask); WANT(GetTaskFramebuffer); WANT(ReleaseTaskFramebuffer); WANT(GetCanvas);
    WANT(SetPanelType); WANT(SetOrientation); WANT(GetOrientation); WANT(get_screen_dpi);
    WANT(iv_sleepmode); WANT(PostponeTimedPoweroff); WANT(GetTouchInfoI);
    WANT(QueryNetwork); WANT(WiFiPower); WANT(NetConnect); WANT(NetMgrPing);
    WANT(GetBatteryPower); WANT(IsCharging); WANT(GetDeviceModel); WANT(GetSoftwareVersion);
}

/* A full pipe drops the record: waiting here while the app waits to write would hang both. */
static int tell(int kind, int first, int second) {
    int record[] = {kind, first, second};
    return write(events, record, sizeof record) == sizeof record;
}

static void tell_battery(void) {
    if (GetBatteryPower) tell(BATTERY, GetBatteryPower(), IsCharging && IsCharging() > 0);
}

/* Suspending freezes the app too, so it is allowed only once the app has dealt with every event. */
static void set_idle(int now_idle) {
    idle = now_idle;
    if (iv_sleepmode) iv_sleepmode(idle && !staying_awake);
}

static void fetch_canvas(void) {
    if (borrowed && ReleaseTaskFramebuffer) ReleaseTaskFramebuffer(borrowed);
    borrowed = GetTaskFramebuffer && GetCurrentTask ? GetTaskFramebuffer(GetCurrentTask()) : 0;
    canvas = borrowed ? borrowed : GetCanvas ? GetCanvas() : 0;
    if (!canvas || !canvas->pixels) fail(NO_CANVAS, "InkView gave no canvas", "");
    if (canvas->depth != 8 && canvas->depth != 24) {
        dprintf(2, "inkview bridge: the canvas has %d bits a pixel\n", canvas->depth);
        _exit(NO_CANVAS);
    }
}

/* Some models come back from sleep upside down. Turning the canvas wipes it. */
static void recheck_canvas(void) {
    int width = canvas->width, height = canvas->height;
    int turned = GetOrientation && SetOrientation && GetOrientation();
    if (turned) SetOrientation(0);
    fetch_canvas();
    if (turned || width != canvas->width || height != canvas->height) tell(RESIZED, canvas->width, canvas->height);
}

static int receive(void *buffer, int size) {
    for (int have = 0; have < size && !app_gone;) {
        int got = read(requests, (char *)buffer + have, size - have);
        if (got > 0) have += got;
        else if (got == 0 || *__errno_location() != EINTR) app_gone = 1;
    }
    return !app_gone;
}

/* How much of a span lies before `limit`. The app may still be drawing for an earlier canvas. */
static int visible(int start, int length, int limit) {
    return start + length <= limit ? length : start < limit ? limit - start : 0;
}

static void paint(const struct request *area) {
    static unsigned char grey[LONGEST_SIDE];
    int width = visible(area->x, area->width, canvas->width);
    int is_fill = area->kind == FILL;
    if (is_fill) memset(grey, area->value, area->width);
    for (int y = area->y; y < area->y + area->height && (is_fill || receive(grey, area->width)); y++) {
        if (y >= canvas->height) continue;
        unsigned char *row = canvas->pixels + y * canvas->scanline;
        if (canvas->depth == 8) memcpy(row + area->x, grey, width);
        else for (int i = 0, at = area->x * 3; i < width; i++, at += 3) row[at] = row[at + 1] = row[at + 2] = grey[i];
    }
}

static void refresh(const struct request *area) {
    int width = visible(area->x, area->width, canvas->width);
    int height = visible(area->y, area->height, canvas->height);
    update *waveform = area->value == FAST ? PartialUpdateBW : area->value == GREY ? PartialUpdate : PartialUpdateBlack;
    if (area->value == FLASH && width == canvas->width && height == canvas->height) FullUpdate();
    else if (width && height) waveform(area->x, area->y, width, height);
}

static void carry_out(const struct request *request) {
    if ((unsigned)(request->x | request->y | request->width | request->height) >= LONGEST_SIDE)
        fail(BAD_REQUEST, "a request lies outside any canvas", "");
    switch (request->kind) {
    case WRITE: case FILL: paint(request); break;
    case REFRESH: refresh(request); break;
    case IDLE: tell_battery(); set_idle(request->value == events_sent); break;
    case STAY_AWAKE: may_connect = staying_awake = request->value; chores_done = 0; set_idle(idle); break;
    case CONTACT_LAYOUT: contact_size = request->width, device_offset = request->x; break;
    default: fail(BAD_REQUEST, "a request of an unknown kind", "");
    }
}

static void serve(int patience_ms) {
    struct pollfd waiting = {requests, POLLIN, 0};
    struct request request;
    while (poll(&waiting, 1, patience_ms) > 0 && receive(&request, sizeof request)) carry_out(&request);
}

static int is_connected(void) { return QueryNetwork && QueryNetwork() & NET_CONNECTED; }

/* Idle Wi-Fi goes off after about 100 s. Connecting blocks and may ask the owner, so after a failure it is
 * not tried again until the app asks. */
static void keep_wifi_up(void) {
    if (may_connect && NetConnect && !is_connected()) {
        serve(FRAME_MS); /* The page that says why the reader is busy. */
        if (!staying_awake || app_gone) return;
        if (WiFiPower) WiFiPower(1);
        NetConnect(0);
        may_connect = 0;
        /* The reader's own dialog may have covered the page. */
        tell(RESIZED, canvas->width, canvas->height);
    }
    if (is_connected()) may_connect = 1;
    if (NetMgrPing) NetMgrPing();
}

static void do_chores(void) {
    long now = time(0);
    if (now >= chores_done && now - chores_done < CHORES_SECONDS) return;
    chores_done = now;
    tell_battery();
    if (staying_awake) keep_wifi_up();
    if (staying_awake && PostponeTimedPoweroff) PostponeTimedPoweroff();
}

/* InkView offers no descriptor to wait on. A weak timer does not keep the reader from sleeping. */
static void tick(void) {
    serve(0);
    do_chores();
    if (app_gone) CloseApp();
    else SetWeakTimer("inkscore", tick, TICK_MS);
}

static void start(void) {
    static struct hello hello;
    set_idle(0);
    if (SetPanelType) SetPanelType(0);
    if (SetOrientation) SetOrientation(0);
    fetch_canvas();
    hello.width = canvas->width, hello.height = canvas->height, hello.depth = canvas->depth;
    hello.dpi = get_screen_dpi ? get_screen_dpi() : 0;
    const char *model = GetDeviceModel ? GetDeviceModel() : 0;
    const char *firmware = GetSoftwareVersion ? GetSoftwareVersion() : 0;
    if (model) strncpy(hello.model, model, sizeof hello.model);
    if (firmware) strncpy(hello.firmware, firmware, sizeof hello.firmware);
    write(events, &hello, sizeof hello);
    do_chores();
    SetWeakTimer("inkscore", tick, TICK_MS);
}

/* Pointer events follow the first contact, which may be a palm, and never say what it is. */
static void tell_pen(int frame, int count) {
    const char *contacts = contact_size && count > 0 && GetTouchInfoI ? GetTouchInfoI(frame) : 0;
    int was_sensed = pen_sensed;
    pen_sensed = 0;
    for (int i = 0; contacts && i < count && i < MOST_CONTACTS && !pen_sensed; i++, contacts += contact_size) {
        const struct contact *pen = (const struct contact *)contacts;
        pen_sensed = pen->active && *(const int *)(contacts + device_offset) == DIGITIZER;
        if (pen_sensed) tell(pen->pressure > 0 || (count == 1 && pointer_down) ? PEN_DOWN : PEN_NEAR, pen->x, pen->y);
    }
    if (was_sensed && !pen_sensed) tell(PEN_AWAY, 0, 0);
}

static int handle(int type, int first, int second) {
    if (type == EVT_INIT && !canvas) start();
    if (type <= 0 || type == EVT_INIT || !canvas) return 0;
    if (type == EVT_SHOW || type == EVT_REPAINT || type == EVT_FOREGROUND) recheck_canvas();
    if (type == EVT_POINTERDOWN || type == EVT_POINTERUP || type == EVT_POINTERCANCEL) pointer_down = type == EVT_POINTERDOWN;
    if (type == EVT_MTSYNC) tell_pen(first, second);
    if (tell(type, first, second)) events_sent++, set_idle(0);
    /* Most taps are answered sooner than the next tick would notice. */
    if (type == EVT_POINTERUP) serve(ANSWER_MS);
    /* While a pen writes, events may leave no turn for the timer, and the ink must not wait. */
    if (type == EVT_MTSYNC && pen_sensed) serve(0);
    /* The task ends when this returns, and the reader may power off: let the app finish saving. */
    if (type == EVT_EXIT) serve(FAREWELL_MS);
    return 0;
}

int main(int count, char **arguments) {
    if (count != 3) fail(BAD_REQUEST, "inkscore starts this program itself", "");
    requests = atoi(arguments[1]), events = atoi(arguments[2]);
    fcntl(requests, F_SETFD, FD_CLOEXEC);
    fcntl(events, F_SETFD, FD_CLOEXEC);
    fcntl(events, F_SETFL, O_NONBLOCK);
    load_inkview();
    InkViewMain(handle);
    return 0;
}

/* In place of crt1.o, which would ask for the C library that it was built with:
 * __libc_start_main(main, argc, argv, init, fini, the loader's finaliser, the end of the stack). */
__asm__(".text\n.arm\n.global _start\n.type _start, %function\n"
        "_start: mov fp, #0\n mov lr, #0\n pop {r1}\n mov r2, sp\n push {r2}\n push {r0}\n"
        " adr r3, 1f\n push {r3}\n ldr r0, =main\n bl __libc_start_main\n"
        "1: bx lr\n.ltorg\n");
