//===- Channels.h - Formatted data, a dword to a channel --------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_EFFECTS_CHANNELS_H
#define QUADRILLE_CHECK_IR_EFFECTS_CHANNELS_H

#include "IR/WaveValue.h"
#include "World/Resources.h"

namespace quadrille::check::ir {

/// A channel as an element of \p Width bits, which is 16 or 32.
inline Scalar fromChannel(const Scalar &Channel, unsigned Width) {
  if (Width == 32)
    return Channel;
  Scalar Half(16, narrowChannel(Channel.Bits.getZExtValue()));
  if (!Channel.isExact())
    blur(Half, Channel.IsUnsure ? Doubt::Unsure : Doubt::Undef);
  return Half;
}

inline Scalar toChannel(const Scalar &Element) {
  if (Element.width() == 32)
    return Element;
  uint32_t Guess = widenChannel(Element.Bits.getZExtValue());
  if (Element.Range && !Element.IsUnsure && Element.Range->Kind == Format::Half)
    return Scalar::within(Guess, {Format::Single, Element.Range->HasNaN,
                                  widenChannel(Element.Range->Least),
                                  widenChannel(Element.Range->Most)});
  Scalar Channel(32, Guess);
  if (!Element.isExact())
    blur(Channel, Element.IsUnsure ? Doubt::Unsure : Doubt::Undef);
  return Channel;
}

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_EFFECTS_CHANNELS_H
