#pragma once

// What the decoders of compressed streams share.

#include <cstdint>
#include <exception>
#include <memory>
#include <span>
#include <string>

#include "formats/system/source.h"

namespace flipbook::unpacking {

/// The compressed bytes that have been read and not yet used.
class PackedInput {
 public:
  explicit PackedInput(std::unique_ptr<Source> source) : source_(std::move(source)) {}

  std::span<char> waiting() { return std::span(bytes_).subspan(used_, filled_ - used_); }
  void use(std::size_t bytes) { used_ += bytes; }
  /// Adds to the bytes that are waiting. False at the end, and once the source has failed.
  bool refill();
  bool is_idle() { return !has_ended_ && source_->is_idle(); }
  /// Throws the source's failure, which waits until the bytes before it have been used.
  void require_sound_end() const;

 private:
  std::unique_ptr<Source> source_;
  std::string bytes_;
  std::size_t used_ = 0;
  std::size_t filled_ = 0;
  bool has_ended_ = false;
  std::exception_ptr failure_;
};

enum class Step : std::uint8_t { goes_on, ended, damaged, cut_short };

/// Decodes one stream, or several of its kind.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  virtual ~Decoder() = default;
  /// Takes what it fills off the front of `out`.
  virtual Step run(PackedInput& in, std::span<char>& out) = 0;
  /// Whether it may have more to give without any input.
  virtual bool has_output() const = 0;
};

/// zlib, bzip2 and xz give their buffers the same names. Takes what `decode` uses off the front of both.
template <class Stream, class Decode>
auto run_on(Stream& stream, std::span<char>& in, std::span<char>& out, Decode decode) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(in.data());
  stream.avail_in = static_cast<unsigned>(in.size());
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(out.data());
  stream.avail_out = static_cast<unsigned>(out.size());
  const auto status = decode();
  in = in.last(stream.avail_in);
  out = out.last(stream.avail_out);
  return status;
}

}  // namespace flipbook::unpacking
