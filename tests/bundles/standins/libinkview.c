/* A stand-in for PocketBook's library. It passes each call to inkview.py, which plays the firmware. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct { int width, height, scanline, depth, clipx1, clipx2, clipy1, clipy2; unsigned char *addr; } icanvas;
_Static_assert(sizeof(icanvas) == 36, "as in both ABIs");

static int firmware = -1, closing;
static struct { int numbers[4]; char text[256]; } answer;
static void (*timer)(void);

static int call(const char *name, int a, int b, int c, int d) {
    if (firmware < 0) {
        struct sockaddr_un address = {AF_UNIX};
        strcpy(address.sun_path, getenv("STANDIN_SOCKET"));
        firmware = socket(AF_UNIX, SOCK_SEQPACKET, 0);
        if (connect(firmware, (struct sockaddr *)&address, sizeof address)) abort();
    }
    dprintf(firmware, "%s %d %d %d %d", name, a, b, c, d);
    if (read(firmware, &answer, sizeof answer) <= 0) _exit(1);
    return answer.numbers[0];
}

#define PLAIN(name) int name(void) { return call(#name, 0, 0, 0, 0); }
#define SETTER(name) void name(int value) { call(#name, value, 0, 0, 0); }
#define REGION(name) void name(int x, int y, int w, int h) { call(#name, x, y, w, h); }
#define TEXT(name) char *name(void) { return call(#name, 0, 0, 0, 0) ? strdup(answer.text) : NULL; }

/* The canvas ends against a page that cannot be touched, so that writing past it crashes. */
static icanvas *fetch(const char *name) {
    if (!call(name, 0, 0, 0, 0)) return NULL;
    icanvas *canvas = calloc(1, sizeof *canvas);
    memcpy(canvas, answer.numbers, sizeof answer.numbers);
    int file = open(answer.text, O_RDWR), length = lseek(file, 0, SEEK_END);
    unsigned char *area = mmap(NULL, length + 65536, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mmap(area, length, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0);
    close(file);
    canvas->addr = area + length - canvas->scanline * canvas->height;
    return canvas;
}

void InkViewMain(int (*handler)(int, int, int)) {
    call("OpenScreen", 0, 0, 0, 0);
    handler(21, 0, 0);
    handler(23, 0, 0);
    while (!closing) {
        enum { REST, EVENT, END, CRASH } turn = call("Turn", 0, 0, 0, 0);
        void (*due)(void) = timer;
        if (turn == EVENT) {
            printf("inkview prints a lot: event %d\n", answer.numbers[1]);
            fflush(stdout);
            handler(answer.numbers[1], answer.numbers[2], answer.numbers[3]);
        }
        if (turn == REST && due) timer = NULL, due();
        if (turn == END) closing = 1;
        if (turn == CRASH) _exit(70);
    }
    handler(24, 0, 0);
    handler(22, 0, 0);
    call("Exited", 0, 0, 0, 0);
    _exit(0);
}

void CloseApp(void) { closing = 1; }
void SetWeakTimer(const char *name, void (*callback)(void), int ms) { timer = callback; }
icanvas *GetCanvas(void) { return fetch("GetCanvas"); }
icanvas *GetTaskFramebuffer(int task) { return fetch("GetTaskFramebuffer"); }
void ReleaseTaskFramebuffer(icanvas *canvas) { memset(canvas, 0, sizeof *canvas); }
PLAIN(GetCurrentTask) PLAIN(FullUpdate) PLAIN(GetOrientation) PLAIN(GetBatteryPower) PLAIN(IsCharging)
SETTER(SetOrientation) SETTER(SetPanelType) SETTER(iv_sleepmode)
PLAIN(QueryNetwork) SETTER(WiFiPower) PLAIN(NetConnect)
REGION(PartialUpdate) TEXT(GetDeviceModel) TEXT(GetSoftwareVersion)

/* The contacts of one frame, laid out as this firmware does. */
void *GetTouchInfoI(unsigned frame) {
    static long long contacts[sizeof answer.text / 8];
    return call("GetTouchInfoI", frame, 0, 0, 0) ? memcpy(contacts, answer.text, sizeof contacts) : NULL;
}

/* Heard only where this library is preloaded, so that a test can make minutes pass. */
long time(long *unused) { return call("Time", 0, 0, 0, 0); }

#ifndef OLD_FIRMWARE
REGION(PartialUpdateBW) REGION(PartialUpdateBlack)
PLAIN(get_screen_dpi) PLAIN(NetMgrPing) PLAIN(PostponeTimedPoweroff)
#endif
