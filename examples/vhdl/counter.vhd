-- Counts a survey's readings above, or below, its range. VHDL reserves both "type" and "range", so the
-- package calls those ports type_2 and range_2.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.survey_pkg.all;
use work.tally_pkg.all;

entity counter is
  port (
    aclk, aresetn : in std_logic;

    s_axis_tvalid, s_axis_tlast, s_axis_tuser : in std_logic;
    s_axis_tready : out std_logic;
    s_axis_tdata : in std_logic_vector(8 * SURVEY_BUS_BYTES - 1 downto 0);
    s_axis_tkeep : in std_logic_vector(SURVEY_BUS_BYTES - 1 downto 0);

    m_axis_tvalid, m_axis_tlast, m_axis_tuser : out std_logic;
    m_axis_tready : in std_logic;
    m_axis_tdata : out std_logic_vector(8 * SURVEY_BUS_BYTES - 1 downto 0);
    m_axis_tkeep : out std_logic_vector(SURVEY_BUS_BYTES - 1 downto 0));
end entity;

architecture rtl of counter is
  constant LANES : natural := SURVEY_LANES_READINGS;

  -- The bits that hold 0 to n.
  function bits_for(n : natural) return natural is
    variable bits : natural := 1;
  begin
    while 2 ** bits <= n loop
      bits := bits + 1;
    end loop;
    return bits;
  end function;

  signal head_valid, readings_valid, done_valid, done_ready : std_logic;
  signal reply_valid, reply_ready, abort_valid, abort_ready, good : std_logic;
  signal id, id_q : std_logic_vector(31 downto 0);
  signal kind, kind_q : std_logic_vector(7 downto 0);
  signal limit, limit_q : signed(15 downto 0);
  signal readings : std_logic_vector(16 * LANES - 1 downto 0);
  signal lanes_in_use : std_logic_vector(bits_for(LANES) - 1 downto 0);
  signal done_error : std_logic_vector(4 downto 0);
  signal count_q : unsigned(31 downto 0);
begin
  receiver : survey_vhdl_receiver
    port map (
      aclk => aclk, aresetn => aresetn,
      s_axis_tvalid => s_axis_tvalid, s_axis_tready => s_axis_tready, s_axis_tdata => s_axis_tdata,
      s_axis_tkeep => s_axis_tkeep, s_axis_tlast => s_axis_tlast, s_axis_tuser => s_axis_tuser,
      id_valid => head_valid, id_ready => '1', id => id, type_2 => kind, range_2 => limit,
      readings_valid => readings_valid, readings_ready => '1', readings_data => readings,
      readings_count => lanes_in_use,
      done_valid => done_valid, done_ready => done_ready, done_error => done_error);

  sender : tally_vhdl_sender
    port map (
      aclk => aclk, aresetn => aresetn,
      m_axis_tvalid => m_axis_tvalid, m_axis_tready => m_axis_tready, m_axis_tdata => m_axis_tdata,
      m_axis_tkeep => m_axis_tkeep, m_axis_tlast => m_axis_tlast, m_axis_tuser => m_axis_tuser,
      id_valid => reply_valid, id_ready => reply_ready, id => id_q, count => std_logic_vector(count_q),
      flush => '0', abort_valid => abort_valid, abort_ready => abort_ready);

  process (aclk)
    variable reading : signed(15 downto 0);
    variable count : unsigned(31 downto 0);
  begin
    if rising_edge(aclk) then
      count := count_q;
      for lane in 0 to LANES - 1 loop
        reading := signed(readings(16 * lane + 15 downto 16 * lane));
        if lane < unsigned(lanes_in_use) and reading /= limit_q and
          (reading > limit_q) = (kind_q = SURVEY_ENUM_KIND_ABOVE) then
          count := count + 1;
        end if;
      end loop;

      if head_valid = '1' then
        id_q <= id;
        kind_q <= kind;
        limit_q <= limit;
        count_q <= (others => '0');
      elsif readings_valid = '1' then
        count_q <= count;
      end if;
    end if;
  end process;

  -- The verdict sends the reply, or aborts it if the request was damaged. The next request waits meanwhile.
  good <= '1' when unsigned(done_error) = 0 else '0';
  reply_valid <= done_valid and good;
  abort_valid <= done_valid and not good;
  done_ready <= reply_ready when good = '1' else abort_ready;
end architecture;
