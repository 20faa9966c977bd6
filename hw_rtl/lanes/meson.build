shipped_files += files(
  'hgum_collector.sv',
  'hgum_lane_fifo.sv',
  'hgum_lane_output.sv',
  'hgum_lane_turns.sv',
  'hgum_reply_queue.sv',
  'hgum_request_queue.sv',
  'hgum_spreader.sv',
)
