// cpp-httplib sets OpenSSL up as it is loaded, which is a quarter of a small command's time. Only
// `suite push` to an https URL needs that, and OpenSSL sets itself up at its first use anyway.

#include "server/late_tls.h"

#include <dlfcn.h>

#include <cstdint>

namespace {

bool allowed = false;

}  // namespace

void pgon::allow_tls() {
  allowed = true;
}

// The loader prefers this to the library's own.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int OPENSSL_init_ssl(std::uint64_t options, const void* settings) {
  if (!allowed) return 1;
  const auto own = reinterpret_cast<decltype(&OPENSSL_init_ssl)>(dlsym(RTLD_NEXT, __func__));
  return own(options, settings);
}
