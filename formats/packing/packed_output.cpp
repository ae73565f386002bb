#include "formats/packing/packed_output.h"

#include "formats/packing/compressor.h"
#include "formats/system/failure.h"

namespace flipbook {

PackedOutput::PackedOutput(const std::string& path, int threads) : Output(path) {
  const Packing packing = packing_of_name(path);
  if (is_archive(packing))
    throw Failure("cannot write " + path + ": output can be .gz, .bz2, .xz or .zst, but no archive");
  if (packing != Packing::none)
    compressor_ = std::make_unique<Compressor>(packing, threads, [this](auto packed) { this->Output::write(packed); });
}

PackedOutput::~PackedOutput() = default;

void PackedOutput::write(std::string_view bytes) { compressor_ ? compressor_->write(bytes) : Output::write(bytes); }

void PackedOutput::close() {
  if (compressor_) compressor_->finish();
  compressor_.reset();
  Output::close();
}

}  // namespace flipbook
