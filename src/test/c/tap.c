/*
 * Watches the MADs of a program that runs under ibsim. Preload it before libumad2sim.so, whose
 * device files it recognises by their descriptors.
 *
 *   TAP_COUNTS      a file of four 64-bit counts: SMPs, other requests, Sets that change a node, and
 *                   all requests but Gets
 *   TAP_LATENCY_US  no reply is read sooner than this after its request, since ibsim answers at once
 *   TAP_REPORTS     if set, marks the port IsSM on subscribing: ibsim gives Reports to no other port
 *   TAP_SILENCE     if set, a lost request takes its whole timeout, where ibsim reports it at once.
 *                   Not so in the vendor's class, which hardware answers and ibsim lacks.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#define NEXT(name) ({ static __typeof__(name) *found; found ? found : (found = dlsym(RTLD_NEXT, #name)); })

/* The kernel's header comes first. Under ibsim it always has room for a P_Key index. */
struct message {
  uint32_t agent, umad_status;
  uint8_t rest_of_umad_header[56];
  uint8_t version, class, class_version, method;
  uint8_t status_and_upper_id[10];
  uint16_t lower_id;
};

struct counts {
  atomic_long smps, others, sets, not_gets;
};

static struct counts *counts;
static long latency_us;
static bool reports_wanted, silence;
static struct timespec sent_at[UINT16_MAX + 1];

static bool carries_mad(int fd, ssize_t size) {
  return fd >= 1024 && fd < 2048 && size >= (ssize_t)sizeof(struct message);
}

/* On the first MAD, so that the shells and helpers that inherit the preload touch nothing. */
static void start(void) {
  const char *latency = getenv("TAP_LATENCY_US");
  latency_us = latency ? strtol(latency, NULL, 10) : 0;
  reports_wanted = getenv("TAP_REPORTS");
  silence = getenv("TAP_SILENCE");
  int file = open(getenv("TAP_COUNTS"), O_RDWR);
  counts = mmap(NULL, sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (counts == MAP_FAILED) {
    abort();
  }
  close(file);
}

static void note_request(const struct message *request) {
  bool smp = request->class == 0x01 || request->class == 0x81;
  bool set = request->method == 0x02;
  bool subscription = set && request->class == 0x03;
  ++*(smp ? &counts->smps : &counts->others);
  counts->sets += set && !subscription;
  counts->not_gets += request->method != 0x01 && request->method != 0x12;
  if (subscription && reports_wanted) {
    reports_wanted = false;
    open("/dev/infiniband/issm0", O_RDWR);
  }
  clock_gettime(CLOCK_MONOTONIC, &sent_at[request->lower_id]);
}

static void hold_back(const struct message *reply) {
  static _Thread_local bool precise;
  struct timespec due = sent_at[reply->lower_id], now;
  due.tv_nsec += latency_us * 1000;
  due.tv_sec += due.tv_nsec / 1000000000;
  due.tv_nsec %= 1000000000;
  if (!precise) {
    /* By default Linux may add 50 microseconds to a sleep. */
    precise = prctl(PR_SET_TIMERSLACK, 1) == 0;
  }
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (now.tv_sec < due.tv_sec || (now.tv_sec == due.tv_sec && now.tv_nsec < due.tv_nsec)) {
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
  }
}

ssize_t write(int fd, const void *bytes, size_t size) {
  const struct message *message = bytes;
  if (carries_mad(fd, size) && message->method < 0x80) {
    if (!counts) {
      start();
    }
    note_request(message);
  }
  return NEXT(write)(fd, bytes, size);
}

ssize_t read(int fd, void *bytes, size_t room) {
  ssize_t size = NEXT(read)(fd, bytes, room);
  if (latency_us && carries_mad(fd, size)) {
    hold_back(bytes);
  }
  struct message *message = bytes;
  if (silence && carries_mad(fd, size) && message->umad_status && message->class != 0x0a) {
    /* Under another transaction ID the report is passed over. */
    message->status_and_upper_id[8] ^= 0x80;
  }
  return size;
}
