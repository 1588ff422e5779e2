#include "engine/core/thread_pool.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <numeric>

#include "engine/core/error.h"
#include "engine/core/job.h"

namespace pgon {
namespace {

TEST(ThreadPool, RunsEachIndexOnceAndGivesEachThreadItsOwnSlot) {
  ThreadPool pool(4);
  for (const int count : {0, 1, 3, 1000}) {
    std::vector<int> runs(count);
    std::vector<int> by_slot(pool.threads());
    pool.run(count, [&](int index, int slot) {
      ++runs[index];
      ++by_slot.at(slot);
    });
    EXPECT_EQ(runs, std::vector(count, 1));
    EXPECT_EQ(std::accumulate(by_slot.begin(), by_slot.end(), 0), count);
  }
}

TEST(ThreadPool, UsesAllItsThreads) {
  ThreadPool pool(3);
  std::latch together(3);
  std::atomic<int> slots = 0;
  pool.run(3, [&](int /*index*/, int slot) {
    together.arrive_and_wait();
    slots |= 1 << slot;
  });
  EXPECT_EQ(slots, 0b111);
}

TEST(ThreadPool, PassesOnAnExceptionAndWorksAfterwards) {
  ThreadPool pool(3);
  const auto failing = [](int index, int /*slot*/) {
    if (index == 17) reject("bad");
  };
  EXPECT_THROW(pool.run(100, failing), Error);
  std::atomic<int> runs = 0;
  pool.run(100, [&](int /*index*/, int /*slot*/) { ++runs; });
  EXPECT_EQ(runs, 100);
}

TEST(ThreadPool, ServesNestedLoopsFromSeveralCallers) {
  ThreadPool pool(3);
  std::atomic<int> runs = 0;
  std::vector<std::jthread> callers(4);
  for (std::jthread& caller : callers) {
    caller = std::jthread(
        [&] { pool.run(50, [&](int, int) { pool.run(20, [&](int, int) { ++runs; }); }); });
  }
  callers.clear();
  EXPECT_EQ(runs, 4 * 50 * 20);
}

TEST(Job, StopsALoopPastItsDeadline) {
  ThreadPool pool(2);
  const Job job({.seconds = -1}, &pool);
  std::atomic<int> runs = 0;
  EXPECT_THROW(job.parallel_for(10, [&](int, int) { ++runs; }), Error);
  EXPECT_EQ(runs, 0);
}

}  // namespace
}  // namespace pgon
