<?xml version="1.0" encoding="UTF-8"?>
<database xmlns="http://www.othbase.net/xof" xmlns:fb="urn:flipbook:xof:1">
 <info version="1.1" author="flipbook" />
 <game-collection>
  <game>
   <event date="2025-10-18" name="Autumn Cup" />
   <result winner="black" type="normal">38-26</result>
   <player color="black" name="Ash" />
   <player color="white" name="Mélèze" />
   <moves game="othello-8x8" type="flat">F5D6C4D3C5B6C6F6E6D7C7D8D2C3B5A5F4G3F3B4A4A3H2E3E2G5G4F2H6E1A6C2D1E7A2C1B3H5H4H3C8H1E8H7F8B2G1F1A1B7G2B1A8B8A7G8H8G6F7G7</moves>
   <fb:details round="1" />
  </game>
  <game>
   <event date="2025-10-18" name="Autumn Cup" />
   <result winner="white" type="normal">31-33</result>
   <player color="black" name="Hazel" />
   <player color="white" name="Birch" />
   <moves game="othello-8x8" type="flat">F5D6C3D3C4F4F6B4E3F3C5D2E6C6E2G6B6E1D1A7F1C2D7C7B1C1E7A1A6A5A4A3C8G1B5F2G4G5H5H6G3F8E8D8G8H2H3H4F7G7B3B2A2A8B7B8H7H8G2</moves>
   <fb:details round="1" />
  </game>
  <game>
   <event date="2026-04-11" name="Spring Open" />
   <result winner="black" type="normal">34-30</result>
   <player color="black" name="Mélèze" />
   <player color="white" name="Ash" />
   <moves game="othello-8x8" type="flat">F5D6C5F4E3C6D3F6E6D7E7C7D8C8F7C3C4B4B3C2G3H2B8E8F8A2D2D1G4H4F3G6H3G5H1G2H6G7G8H5H7H8F1G1F2E1E2B1C1B5A1B2A4A3A5A6A7B6B7A8</moves>
   <fb:details round="1" />
  </game>
  <game>
   <event date="2026-02-07" />
   <result winner="white" type="normal">28-36</result>
   <player color="black" name="rowan" />
   <player color="white" name="yew" />
   <moves game="othello-8x8" type="flat">F5D6C3D3C4F4F6B4C2F3E3E2C5D2D1E6F7E1B3B5F1A3A5C6A4A6E7C1B1B6G5F2B2G4H4H6H5H3C7D7D8G6G7B8C8E8G3H2G8H8F8A1A8G1B7A7A2H7G2H1</moves>
   <fb:details site="Grove" black-rating="1837.5" white-rating="1720" black-clock="05:00//02:00" white-clock="05:00//02:00" exact-date="2026.02.07_19:30:00.GMT" />
   <fb:note move="1" evaluation="3.11" seconds="2.55" />
   <fb:note move="2" evaluation="3.71" seconds="6.96" />
   <fb:note move="3" evaluation="0.57" seconds="3.66" />
   <fb:note move="4" evaluation="-2.01" seconds="3.97" />
   <fb:note move="5" evaluation="-6.30" seconds="6.29" />
   <fb:note move="6" evaluation="-5.08" seconds="4.53" />
   <fb:note move="7" evaluation="-3.99" seconds="1.63" />
   <fb:note move="8" evaluation="0.68" seconds="1.27" />
   <fb:note move="9" evaluation="-3.68" seconds="4.99" />
   <fb:note move="10" evaluation="4.59" seconds="7.90" />
   <fb:note move="11" evaluation="4.08" seconds="0.96" />
   <fb:note move="12" evaluation="-3.68" seconds="0.73" />
   <fb:note move="13" evaluation="0.90" seconds="0.55" />
   <fb:note move="14" evaluation="-1.03" seconds="0.23" />
   <fb:note move="15" evaluation="-5.43" seconds="7.49" />
   <fb:note move="16" evaluation="1.46" seconds="3.54" />
   <fb:note move="17" evaluation="1.33" seconds="6.28" />
   <fb:note move="18" evaluation="-1.73" seconds="1.42" />
   <fb:note move="19" evaluation="0.59" seconds="2.65" />
   <fb:note move="20" evaluation="2.91" seconds="5.88" />
   <fb:note move="21" evaluation="1.46" seconds="0.76" />
   <fb:note move="22" evaluation="1.64" seconds="2.34" />
   <fb:note move="23" evaluation="-2.84" seconds="4.26" />
   <fb:note move="24" evaluation="-4.27" seconds="3.85" />
   <fb:note move="25" evaluation="7.16" seconds="7.62" />
   <fb:note move="26" evaluation="1.21" seconds="3.47" />
   <fb:note move="27" evaluation="-5.81" seconds="7.39" />
   <fb:note move="28" evaluation="1.21" seconds="4.63" />
   <fb:note move="29" evaluation="-3.22" seconds="4.38" />
   <fb:note move="30" evaluation="-0.35" seconds="2.13" />
   <fb:note move="31" evaluation="1.84" seconds="8.92" />
   <fb:note move="32" evaluation="-4.14" seconds="2.84" />
   <fb:note move="33" evaluation="-0.52" seconds="0.66" />
   <fb:note move="34" evaluation="-6.35" seconds="7.23" />
   <fb:note move="35" evaluation="2.88" seconds="1.09" />
   <fb:note move="36" evaluation="-3.11" seconds="2.68" />
   <fb:note move="37" evaluation="-2.25" seconds="4.60" />
   <fb:note move="38" evaluation="-1.94" seconds="1.62" />
   <fb:note move="39" evaluation="-2.65" seconds="7.88" />
   <fb:note move="40" evaluation="-5.35" seconds="0.82" />
   <fb:note move="41" evaluation="5.66" seconds="0.36" />
   <fb:note move="42" evaluation="1.42" seconds="0.66" />
   <fb:note move="43" evaluation="-2.53" seconds="5.73" />
   <fb:note move="44" evaluation="-4.31" seconds="7.72" />
   <fb:note move="45" evaluation="3.32" seconds="2.20" />
   <fb:note move="46" evaluation="8.08" seconds="4.49" />
   <fb:note move="47" evaluation="0.54" seconds="6.10" />
   <fb:note move="48" evaluation="1.75" seconds="1.56" />
   <fb:note move="49" evaluation="-0.67" seconds="7.47" />
   <fb:note move="50" evaluation="-1.12" seconds="8.11" />
   <fb:note move="51" evaluation="3.39" seconds="8.60" />
   <fb:note move="52" evaluation="-2.85" seconds="8.51" />
   <fb:note move="53" evaluation="7.17" seconds="5.42" />
   <fb:note move="54" evaluation="-1.29" seconds="2.96" />
   <fb:note move="55" evaluation="4.74" seconds="3.09" />
   <fb:note move="56" evaluation="-3.53" seconds="4.80" />
   <fb:note move="57" evaluation="-1.15" seconds="8.83" />
   <fb:note move="58" evaluation="6.51" seconds="1.70" />
   <fb:note move="59" evaluation="-0.96" seconds="6.30" />
   <fb:note move="60" evaluation="-0.79" seconds="4.66" />
  </game>
  <game>
   <event date="2026-02-07" />
   <result winner="black" type="normal">30-6</result>
   <player color="black" name="yew" />
   <player color="white" name="larch" />
   <moves game="othello-6x6" type="flat">C2D2E3B4B3C1D1E1C5C6A4A3A2F3B2D5E4F4E5E6F6D6B6A1F5A5B1E2F1F2B5</moves>
   <fb:details site="Grove" black-rating="1837.5" white-rating="1720" black-clock="05:00//02:00" white-clock="05:00//02:00" variant="6" exact-date="2026.02.07_19:30:00.GMT" />
   <fb:note move="1" evaluation="3.37" seconds="8.74" />
   <fb:note move="2" evaluation="3.88" seconds="7.09" />
   <fb:note move="3" evaluation="-0.05" seconds="6.19" />
   <fb:note move="4" evaluation="-4.44" seconds="3.03" />
   <fb:note move="5" evaluation="-1.70" seconds="8.84" />
   <fb:note move="6" evaluation="7.20" seconds="6.39" />
   <fb:note move="7" evaluation="6.94" seconds="5.38" />
   <fb:note move="8" evaluation="-2.29" seconds="5.12" />
   <fb:note move="9" evaluation="6.95" seconds="3.08" />
   <fb:note move="10" evaluation="-4.72" seconds="0.71" />
   <fb:note move="11" evaluation="8.48" seconds="1.39" />
   <fb:note move="12" evaluation="-5.11" seconds="5.23" />
   <fb:note move="13" evaluation="2.13" seconds="5.02" />
   <fb:note move="14" evaluation="-4.71" seconds="1.10" />
   <fb:note move="15" evaluation="-1.36" seconds="0.92" />
   <fb:note move="16" evaluation="7.29" seconds="1.21" />
   <fb:note move="17" evaluation="-3.82" seconds="0.50" />
   <fb:note move="18" evaluation="2.32" seconds="2.33" />
   <fb:note move="19" evaluation="-1.67" seconds="1.85" />
   <fb:note move="20" evaluation="-2.87" seconds="2.64" />
   <fb:note move="21" evaluation="2.59" seconds="8.93" />
   <fb:note move="22" evaluation="0.88" seconds="6.11" />
   <fb:note move="23" evaluation="4.42" seconds="4.44" />
   <fb:note move="24" evaluation="0.86" seconds="4.54" />
   <fb:note move="25" evaluation="0.85" seconds="8.72" />
   <fb:note move="26" evaluation="4.68" seconds="5.02" />
   <fb:note move="27" evaluation="2.94" seconds="4.48" />
   <fb:note move="28" evaluation="-3.40" seconds="0.35" />
   <fb:note move="29" evaluation="-0.22" seconds="8.43" />
   <fb:note pass-after="29" evaluation="2.54" seconds="1.06" />
   <fb:note move="30" evaluation="-8.21" seconds="6.53" />
   <fb:note pass-after="30" evaluation="-0.44" seconds="0.53" />
   <fb:note move="31" evaluation="7.55" seconds="3.23" />
  </game>
  <game>
   <event date="2026-02-07" />
   <result winner="white" type="resigned">0-64</result>
   <player color="black" name="larch" />
   <player color="white" name="rowan" />
   <moves game="othello-8x8" type="flat">F5F6E6F4C3C5D6C6D7C7F7E7D8E8F8D3C4C2C8G8H8D2E3B8D1G7G6H6H5</moves>
   <fb:details site="Grove" black-rating="1837.5" white-rating="1720" black-clock="05:00//02:00" white-clock="05:00//02:00" exact-date="2026.02.07_19:30:00.GMT" />
   <fb:note move="1" evaluation="-1.87" seconds="0.04" />
   <fb:note move="2" evaluation="4.01" seconds="1.40" />
   <fb:note move="3" evaluation="10.44" seconds="6.85" />
   <fb:note move="4" evaluation="6.25" seconds="8.67" />
   <fb:note move="5" evaluation="-0.46" seconds="4.16" />
   <fb:note move="6" evaluation="2.66" seconds="5.10" />
   <fb:note move="7" evaluation="-4.46" seconds="0.60" />
   <fb:note move="8" evaluation="0.27" seconds="6.80" />
   <fb:note move="9" evaluation="6.82" seconds="6.57" />
   <fb:note move="10" evaluation="1.61" seconds="3.29" />
   <fb:note move="11" evaluation="2.42" seconds="6.70" />
   <fb:note move="12" evaluation="-0.97" seconds="4.22" />
   <fb:note move="13" evaluation="-2.85" seconds="3.42" />
   <fb:note move="14" evaluation="-3.48" seconds="4.52" />
   <fb:note move="15" evaluation="3.99" seconds="2.36" />
   <fb:note move="16" evaluation="-0.52" seconds="5.58" />
   <fb:note move="17" evaluation="-0.96" seconds="3.10" />
   <fb:note move="18" evaluation="1.15" seconds="1.50" />
   <fb:note move="19" evaluation="0.25" seconds="0.45" />
   <fb:note move="20" evaluation="-4.87" seconds="6.41" />
   <fb:note move="21" evaluation="-6.65" seconds="3.29" />
   <fb:note pass-after="21" evaluation="-7.37" seconds="4.86" />
   <fb:note move="22" evaluation="4.97" seconds="4.28" />
   <fb:note move="23" evaluation="0.22" seconds="4.81" />
   <fb:note move="24" evaluation="3.72" seconds="6.43" />
   <fb:note move="25" evaluation="-8.85" seconds="7.17" />
   <fb:note move="26" evaluation="0.65" seconds="2.97" />
   <fb:note pass-after="26" evaluation="1.29" seconds="1.00" />
   <fb:note move="27" evaluation="-3.19" seconds="6.95" />
   <fb:note move="28" evaluation="-2.05" seconds="2.46" />
   <fb:note move="29" evaluation="1.40" seconds="1.38" />
  </game>
  <game>
   <event date="2026-02-07" />
   <result winner="black" type="normal">55-9</result>
   <player color="black" name="rowan" />
   <player color="white" name="larch" />
   <moves game="othello-8x8" type="flat">F5D6C5F4E3C6D3F6E6D7G6G5H5F3G4E2D2C3C2D1C7H4G3H3H2B6C4B4C8E7B5A6C1E1F1F2F8H6H7E8D8F7G8B8A8G7G1B1A1G2H8H1B7B2B3A3A4A5A2A7</moves>
   <fb:details site="Grove" black-rating="1837.5" white-rating="1720" black-clock="05:00//02:00" white-clock="05:00//02:00" variant="8k" komi="1.500" exact-date="2026.02.07_19:30:00.GMT" exact-result="+44.5" />
   <fb:note move="1" evaluation="2.94" seconds="1.34" />
   <fb:note move="2" evaluation="8.51" seconds="0.46" />
   <fb:note move="3" evaluation="5.01" seconds="6.75" />
   <fb:note move="4" evaluation="-2.12" seconds="3.98" />
   <fb:note move="5" evaluation="-1.21" seconds="1.54" />
   <fb:note move="6" evaluation="-3.70" seconds="7.06" />
   <fb:note move="7" evaluation="-2.04" seconds="6.48" />
   <fb:note move="8" evaluation="5.98" seconds="3.03" />
   <fb:note move="9" evaluation="-6.93" seconds="2.49" />
   <fb:note move="10" evaluation="-1.23" seconds="0.53" />
   <fb:note move="11" evaluation="-10.77" seconds="3.26" />
   <fb:note move="12" evaluation="2.30" seconds="3.26" />
   <fb:note move="13" evaluation="-4.32" seconds="1.40" />
   <fb:note move="14" evaluation="-5.08" seconds="5.12" />
   <fb:note move="15" evaluation="-1.33" seconds="4.87" />
   <fb:note move="16" evaluation="-12.02" seconds="6.11" />
   <fb:note move="17" evaluation="-1.86" seconds="4.54" />
   <fb:note move="18" evaluation="-1.63" seconds="6.87" />
   <fb:note move="19" evaluation="-1.52" seconds="6.77" />
   <fb:note move="20" evaluation="-0.18" seconds="1.95" />
   <fb:note move="21" evaluation="-6.13" seconds="5.68" />
   <fb:note move="22" evaluation="-6.77" seconds="1.64" />
   <fb:note move="23" evaluation="-1.60" seconds="5.94" />
   <fb:note move="24" evaluation="1.12" seconds="4.69" />
   <fb:note move="25" evaluation="2.12" seconds="2.21" />
   <fb:note move="26" evaluation="-5.45" seconds="7.96" />
   <fb:note move="27" evaluation="4.40" seconds="5.25" />
   <fb:note move="28" evaluation="5.29" seconds="4.13" />
   <fb:note move="29" evaluation="-4.09" seconds="8.80" />
   <fb:note move="30" evaluation="-3.59" seconds="6.91" />
   <fb:note move="31" evaluation="6.48" seconds="8.47" />
   <fb:note move="32" evaluation="7.17" seconds="8.35" />
   <fb:note move="33" evaluation="-4.98" seconds="6.24" />
   <fb:note move="34" evaluation="-1.43" seconds="4.79" />
   <fb:note move="35" evaluation="6.36" seconds="5.17" />
   <fb:note move="36" evaluation="-1.94" seconds="0.76" />
   <fb:note move="37" evaluation="-6.72" seconds="5.69" />
   <fb:note move="38" evaluation="-1.25" seconds="6.82" />
   <fb:note move="39" evaluation="-11.98" seconds="7.76" />
   <fb:note move="40" evaluation="5.30" seconds="8.47" />
   <fb:note move="41" evaluation="-4.63" seconds="5.14" />
   <fb:note move="42" evaluation="-3.61" seconds="5.47" />
   <fb:note move="43" evaluation="2.89" seconds="8.81" />
   <fb:note move="44" evaluation="-3.25" seconds="2.73" />
   <fb:note move="45" evaluation="-10.26" seconds="6.07" />
   <fb:note move="46" evaluation="5.10" seconds="7.18" />
   <fb:note move="47" evaluation="-1.94" seconds="7.70" />
   <fb:note move="48" evaluation="-5.22" seconds="8.98" />
   <fb:note move="49" evaluation="0.29" seconds="1.87" />
   <fb:note move="50" evaluation="0.05" seconds="6.71" />
   <fb:note move="51" evaluation="1.35" seconds="3.07" />
   <fb:note pass-after="51" evaluation="9.17" seconds="2.09" />
   <fb:note move="52" evaluation="-1.77" seconds="0.31" />
   <fb:note pass-after="52" evaluation="3.39" seconds="1.40" />
   <fb:note move="53" evaluation="-7.24" seconds="8.81" />
   <fb:note pass-after="53" evaluation="-2.60" seconds="1.49" />
   <fb:note move="54" evaluation="3.52" seconds="1.87" />
   <fb:note move="55" evaluation="0.63" seconds="1.83" />
   <fb:note move="56" evaluation="2.53" seconds="8.47" />
   <fb:note move="57" evaluation="-0.97" seconds="2.88" />
   <fb:note move="58" evaluation="-1.09" seconds="6.52" />
   <fb:note move="59" evaluation="2.52" seconds="4.86" />
   <fb:note move="60" evaluation="0.68" seconds="3.61" />
  </game>
  <game>
   <event date="2026-03-01" name="Odd ] &quot;Cup&quot;" />
   <result winner="black" type="timeout">64-0</result>
   <player color="black" name="Mélèze, Zoé" />
   <player color="white" name="さくら" />
   <moves game="othello-8x8" type="flat">F5D6C3</moves>
   <fb:details round="2" site="Hall" comment="before" theoretical="30" notation="pgn" />
   <fb:tag name="Own" value="tag" />
   <fb:note move="1" comment="after" variations="(1. e6)" markup="!?" />
  </game>
  <game>
   <event />
   <player color="black" />
   <player color="white" />
   <moves game="othello-8x8" type="flat"></moves>
   <fb:details start="OOOOOOO-OOXOXO--OXOOOOOOOOXOXOXOOXXXOXXOOXXXXOXOO-XXXXO-O---X--O X" />
  </game>
  <game>
   <event />
   <player color="black" />
   <player color="white" />
   <moves game="othello-8x8" type="flat"></moves>
   <fb:details start="-----O----O-XO--X-OXXXXXXOXXOOXXXXXXXOXXXXOXOXOXXOOOOOOOXXXXXXXX O" />
  </game>
  <game>
   <event />
   <player color="black" />
   <player color="white" />
   <moves game="othello-8x8" type="flat"></moves>
   <fb:details start="--OOOOO----OOO----XOOXOOXXXOXOOOXOOXOOOOXXXXOXOO-XXOOO-O--XXOX-- X" />
  </game>
 </game-collection>
</database>
