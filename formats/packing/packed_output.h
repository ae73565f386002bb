#pragma once

#include <memory>

#include "formats/system/output.h"

namespace flipbook {

class Compressor;

/// An output that is compressed if its name ends in .gz, .bz2, .xz or .zst.
class PackedOutput : public Output {
 public:
  /// `threads` share the compressing.
  explicit PackedOutput(const std::string& path, int threads = 1);
  ~PackedOutput() override;

  void write(std::string_view bytes) override;
  void close() override;

 private:
  std::unique_ptr<Compressor> compressor_;
};

}  // namespace flipbook
