#pragma once

#include <sys/types.h>

#include <optional>

#include "api/formats/descriptor.h"

namespace pgon {

// A user id with no account, which no other job of any pgon in this container has while this lives.
// It is also the job's group id.
class JobUser {
 public:
  JobUser();

  uid_t id() const { return id_; }

 private:
  uid_t id_ = 0;
  Descriptor lock_;
};

// A job's user, or nothing for the grader's own.
using Owner = std::optional<uid_t>;

// While this lives, root's calling thread has only the rights of `user`. Whatever it does in a
// job's folder, the job could have done itself, so no link or race there leads to root's files.
class ActingAs {
 public:
  explicit ActingAs(Owner user);
  ~ActingAs();
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;

 private:
  Owner user_;
  gid_t own_group_ = 0;
};

template <class Work>
auto act_as(Owner user, const Work& work) {
  const ActingAs acting(user);
  return work();
}

}  // namespace pgon
