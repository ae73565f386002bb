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
   <event date="2026-12-05" name="Cup" />
   <result winner="black" type="normal">64-0</result>
   <player color="black" name="Ash" />
   <player color="white" name="Birch" />
   <moves game="othello-8x8" type="flat">E6F4E3F6G5D6E7F5C5</moves>
   <fb:details round="1" />
  </game>
  <game>
   <event date="2026-12-05" name="Cup" />
   <result type="bye"></result>
   <player color="black" name="Cedar" />
   <player color="white" />
   <moves game="othello-8x8" type="flat"></moves>
   <fb:details round="1" />
  </game>
  <game>
   <event date="2026-12-05" name="Cup" />
   <result winner="white" type="forfeit">0-64</result>
   <player color="black" name="Elm" />
   <player color="white" name="Yew" />
   <moves game="othello-8x8" type="flat"></moves>
   <fb:details round="1" />
  </game>
  <game>
   <event date="2026-12-05" name="Cup" />
   <player color="black" name="Zoé Mélèze" />
   <player color="white" name="Ash" />
   <moves game="othello-8x8" type="flat">F5D6</moves>
   <fb:details round="2" comment="Birch v Cedar f5 Birch v Cedar f5" />
  </game>
 </game-collection>
</database>
