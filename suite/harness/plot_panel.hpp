#pragma once

#include <string>
#include <vector>

#include "harness/plot_parts.hpp"

namespace skerry {

/// The plotting area, within the axes.
struct Frame {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

/// A panel that is ready to draw: each series has a colour and points, and each axis its ticks.
class PanelDrawing {
 public:
  /// `width` is that of the plotting area. If `sideways`, any categories run down the left.
  PanelDrawing(Panel panel, double width, bool sideways);

  const std::vector<PlotSeries>& series() const { return panel_.series; }
  /// What the plotting area needs, and the room for text on three sides of it.
  double height() const;
  double room_left() const;
  double room_above() const;
  double room_below() const;

  /// Adds the commands to `canvas`, and the points to `data`, which gnuplot must read first.
  void draw(Canvas& canvas, const Frame& frame, std::string& data) const;

 private:
  void draw_text(Canvas& canvas, const Frame& frame) const;
  /// Adds the points to `data`, and gives the start of a clause that reads their x and y.
  std::string source_of(const std::vector<PlotPoint>& points, std::string& data) const;
  std::vector<std::string> plot_clauses(std::string& data) const;

  Panel panel_;
  double width_;
  bool sideways_;
  /// The lines of each category's name, if those run down the left.
  std::vector<std::vector<std::string>> names_;
  std::vector<std::string> title_;
  Axis across_;
  Axis up_;
};

}  // namespace skerry
