#pragma once

#include <memory>

#include "server/http/connection.h"
#include "server/http/service.h"

namespace pgon {

// HTTP/1.1 on a Connection.
class Protocol {
 public:
  // What the connection is good for after a reply. `linger` means that input may be unread.
  enum class Next { keep_alive, close, linger };

  explicit Protocol(Service& service);
  ~Protocol();

  // Reads one request and answers it. Any thread may call this. For `late`, see Exchange.
  Next serve_request(Connection& connection, bool late);

 private:
  class Library;

  Service& service_;
  std::unique_ptr<Library> library_;
};

}  // namespace pgon
