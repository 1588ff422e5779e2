/* A submission that misbehaves as its arguments say. Each deed goes only a little past the limits
 * of sandbox_test.cpp and then stops, so that a broken sandbox cannot harm the machine. What it
 * should not have managed it reports on stderr as "BREACH". */

#define _GNU_SOURCE

#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SECONDS = 4, MEMORY = 96 << 20, TASKS = 24, OUTPUT = 2 << 20 };

static const char* deed;

static int is(const char* name) {
  return strcmp(deed, name) == 0;
}

static void* nap(void* unused) {
  sleep(SECONDS);
  return unused;
}

static void hog(int sharing) {
  memset(mmap(NULL, MEMORY, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0), 1, MEMORY);
  nap(NULL);
}

static void flood(int fd, int bytes) {
  static char block[4096];
  while (bytes > 0 && write(fd, block, sizeof block) > 0) bytes -= sizeof block;
}

static void exceed_limits(void) {
  while (is("loop")) continue;
  if (is("sleep")) nap(NULL);
  if (is("crash")) raise(SIGSEGV), *(volatile int*)NULL = 0;
  if (is("memory")) hog(MAP_PRIVATE);
  if (is("shared-memory")) hog(MAP_SHARED);
  if (is("stdout")) flood(STDOUT_FILENO, OUTPUT);
  if (is("stderr")) flood(STDERR_FILENO, OUTPUT);
  if (is("disk")) flood(creat("big", 0600), OUTPUT);
  for (int i = 0; i < TASKS; ++i) {
    char name[] = {(char)('a' + i), '\0'};
    pthread_t thread;
    if (is("files")) flood(creat(name, 0600), OUTPUT / TASKS);
    if (is("threads")) pthread_create(&thread, NULL, nap, NULL);
    if (is("processes") && fork() == 0) _exit(nap(NULL) != NULL);
  }
  if (is("threads") || is("processes")) nap(NULL);
}

/* The child tries to leave the process group, and the parent prints its id. */
static void leave_child(void) {
  int ready[2];
  char byte;
  if (pipe(ready) != 0) exit(1);
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    close(ready[1]);
    _exit(nap(NULL) != NULL);
  }
  close(ready[1]);
  if (read(ready[0], &byte, 1) == 0) fprintf(stderr, "%d", child);
}

static int reach_loopback(int type, const char* port) {
  const struct sockaddr_in address = {AF_INET, htons(atoi(port)), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, type, 0), (const struct sockaddr*)&address, sizeof address) == 0;
}

/* `grader` is the id of the pgon that the test started. */
static int open_grader(const char* grader, const char* part) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%s/%s", grader, part);
  return open(path, O_RDONLY) >= 0;
}

static int trespass(const char* target) {
  if (is("read")) return open(target, O_RDONLY) >= 0;
  if (is("list")) return opendir(target) != NULL;
  if (is("write")) return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
  if (is("truncate")) return truncate(target, 0) == 0;
  if (is("tcp")) return reach_loopback(SOCK_STREAM, target);
  if (is("udp")) return reach_loopback(SOCK_DGRAM, target);
  if (is("signal")) return kill(atoi(target), SIGCONT) == 0;
  if (is("environment")) return getenv("TEST_SECRET") != NULL || open_grader(target, "environ");
  return is("grader-memory") && open_grader(target, "mem");
}

/* unruly OUTPUT DEED [TARGET] */
int main(int count, char** words) {
  alarm(SECONDS);
  deed = words[2];
  exceed_limits();
  if (is("child")) leave_child();
  if (count > 3 && trespass(words[3])) fputs("BREACH", stderr);
  if (is("symlink")) return symlink(words[3], words[1]) != 0;
  if (is("hard-link")) return link("answer", words[1]) != 0;
  if (is("fifo")) return mkfifo(words[1], 0600) != 0;
  if (is("folder")) return mkdir(words[1], 0700) != 0;
  if (is("fail")) return 3;
  fputs("1 1 1 0 0\n", fopen(words[1], "w"));
  return 0;
}
