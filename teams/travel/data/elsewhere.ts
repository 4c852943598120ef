/**
 * Places that people often ask about and this team has no facts on, as English|Japanese|Korean. Listing one lets it be
 * found wherever it stands in a sentence; any other is found by the words around it. Model-written, 2026.
 */
export const ELSEWHERE = `
Kyoto|京都|교토; Osaka|大阪|오사카; Nara|奈良; Kobe|神戸|고베; Nagoya|名古屋|나고야; Yokohama|横浜|요코하마
Kamakura|鎌倉|가마쿠라/카마쿠라; Hakone|箱根|하코네; Nikko|日光東照宮|닛코; Sapporo|札幌|삿포로; Hokkaido|北海道|홋카이도/북해도
Fukuoka|福岡|후쿠오카; Hakata|博多|하카타; Okinawa|沖縄|오키나와; Naha|那覇|나하; Hiroshima|広島|히로시마; Sendai|仙台|센다이
Kanazawa|金沢|가나자와; Nagasaki|長崎|나가사키; Nagano|長野|나가노; Kumamoto|熊本|구마모토; Kagoshima|鹿児島|가고시마
Hakodate|函館|하코다테; Otaru|小樽|오타루; Beppu|別府|벳푸; Yufuin|湯布院/由布院|유후인; Karuizawa|軽井沢|가루이자와; Atami|熱海|아타미
Kawagoe|川越|가와고에; Kawasaki|川崎|가와사키; Chiba|千葉|지바/치바; Saitama|埼玉|사이타마; Enoshima|江の島/江ノ島|에노시마
Shizuoka|静岡|시즈오카; Niigata|新潟|니가타; Okayama|岡山|오카야마; Kyushu|九州|규슈/큐슈; Kansai|関西|간사이; Shikoku|四国|시코쿠
Mount Fuji/Mt Fuji/Fuji|富士山|후지산; Mount Takao/Takao|高尾山|다카오산; Hachioji|八王子|하치오지; Tachikawa|立川|다치카와
Shimokitazawa|下北沢|시모키타자와; Jiyugaoka|自由が丘|지유가오카; Izu|伊豆|이즈; Ogasawara|小笠原|오가사와라
Namba|難波|난바; Umeda|梅田|우메다; Dotonbori|道頓堀|도톤보리; Gion|祇園|기온거리; Arashiyama|嵐山|아라시야마
Narita Airport/Narita|成田空港/成田|나리타 공항/나리타; Haneda Airport/Haneda|羽田空港/羽田|하네다 공항/하네다
Disneyland/Tokyo Disneyland/Disney/Tokyo Disney|ディズニーランド/東京ディズニーランド/ディズニー|디즈니랜드/도쿄 디즈니랜드/디즈니
DisneySea/Tokyo DisneySea|ディズニーシー/東京ディズニーシー|디즈니씨/도쿄 디즈니씨; Universal Studios/USJ|ユニバ|유니버설 스튜디오
Seoul|ソウル|서울; Busan|釜山/プサン|부산; Jeju|済州/チェジュ|제주/제주도; Incheon|仁川|인천; Daegu|大邱|대구; Gyeongju|慶州|경주
Gangneung|江陵|강릉; Jeonju|全州|전주; Myeongdong|明洞|명동; Gangnam|江南|강남; Hongdae|弘大|홍대; Korea|韓国|한국
Taipei|台北|타이베이; Taiwan|台湾|대만; Hong Kong|香港|홍콩; Shanghai|上海|상하이; Beijing|北京|베이징; China|中国|중국
Bangkok|バンコク|방콕; Singapore|シンガポール|싱가포르; Hanoi|ハノイ|하노이; Da Nang|ダナン|다낭; Bali|バリ島|발리; Manila|マニラ|마닐라
Thailand|タイ|태국; Vietnam|ベトナム|베트남; India|インド|인도; Delhi|デリー|델리; Dubai|ドバイ|두바이; Istanbul|イスタンブール|이스탄불
Paris|パリ|파리; London|ロンドン|런던; Rome|ローマ|로마; Berlin|ベルリン|베를린; Madrid|マドリード|마드리드; Lisbon|リスボン|리스본
Barcelona|バルセロナ|바르셀로나; Amsterdam|アムステルダム|암스테르담; Vienna|ウィーン|비엔나; Prague|プラハ|프라하; Venice|ベネチア|베네치아
France|フランス|프랑스; Italy|イタリア|이탈리아; Spain|スペイン|스페인; Germany|ドイツ|독일; England|イギリス|영국; Europe|ヨーロッパ|유럽
Eiffel Tower|エッフェル塔|에펠탑; Louvre|ルーブル|루브르; Iceland|アイスランド|아이슬란드; Cairo|カイロ市|카이로
New York/NYC|ニューヨーク|뉴욕; Los Angeles|ロサンゼルス|로스앤젤레스; San Francisco|サンフランシスコ|샌프란시스코; Chicago|シカゴ|시카고
Hawaii|ハワイ|하와이; Guam|グアム|괌; America/USA|アメリカ|미국; Canada|カナダ|캐나다; Toronto|トロント|토론토; Vancouver|バンクーバー|밴쿠버
Sydney|シドニー|시드니; Melbourne|メルボルン|멜버른; Australia|オーストラリア|호주
`
  .trim()
  .split(/; |\n/)
  .map((row) => row.split("|"));
