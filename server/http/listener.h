#pragma once

#include <string>

#include "api/formats/descriptor.h"
#include "server/http/connection.h"
#include "server/http/service.h"

namespace pgon {

// The listening socket and the life of the server.
class Listener {
 public:
  // Throws if the port is taken. From here on SIGTERM and SIGINT are left for `run`, in this thread
  // and in those that it starts.
  Listener(const std::string& host, int port);

  const std::string& url() const { return url_; }

  // Serves each connection on a thread of its own. After a stop signal it refuses new requests, and
  // returns once those in progress have been answered. A second signal ends the process at once.
  void run(Service& service, int max_connections, Seconds client_timeout);

 private:
  Descriptor socket_;
  Descriptor signals_;
  std::string url_;
};

}  // namespace pgon
