#pragma once

namespace pgon {

// Call this at the start of `main`; until then OpenSSL is kept from setting itself up.
void allow_tls();

}  // namespace pgon
